/** On an error page, shows any entries that were still waiting for that game. */

import { make, one } from "./dom.js";
import { queued } from "./queue.js";

one("#stranded").hidden = !queued().length;
one("#stranded ul").append(...queued().map((item) => make("li", item.words)));
