/** What every page of a game does. */

import { all } from "../core/dom.js";
import { sendFormsInBackground } from "../core/forms.js";
import { follow } from "../core/live.js";
import { sendToday } from "../core/today.js";
import { keepCopyOfOutbox } from "../outbox/copy.js";
import { sendWaitingEntries } from "../outbox/outbox.js";
import { showNewRecords } from "../story/new-records.js";
import { followRematch } from "./rematch.js";
import "../core/share.js";
import { showWaitingEntries } from "../outbox/waiting.js";

follow();
followRematch();
showNewRecords();
sendFormsInBackground();
sendToday();
showWaitingEntries();
sendWaitingEntries();
keepCopyOfOutbox().catch(console.error);
for (const list of all("[data-latest]")) list.scrollTop = list.scrollHeight;
