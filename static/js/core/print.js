/** The button that opens the browser's print dialog. */

import { all, onClick } from "./dom.js";

for (const button of all("#print")) button.hidden = false;
onClick("#print", () => print());
