/** What every page of a game does. */

import { all } from "./dom.js";
import { sendFormsInBackground } from "./forms.js";
import { follow } from "./live.js";
import { sendWaitingEntries } from "./outbox.js";
import { followRematch } from "./rematch.js";
import "./share.js";
import { showWaitingEntries } from "./waiting.js";

follow();
followRematch();
sendFormsInBackground();
showWaitingEntries();
sendWaitingEntries();
for (const list of all("[data-latest]")) list.scrollTop = list.scrollHeight;
