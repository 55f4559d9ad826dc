/** The home page. */

import "./core/look-choice.js";
import { onClick } from "./core/dom.js";
import { sendToday } from "./core/today.js";

sendToday();
onClick("#open-look", () => document.querySelector("dialog")?.showModal());
