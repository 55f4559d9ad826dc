/** Hands over the family's games with no help from Python or the worker. */

import { outcome, Storage } from "../worker/storage.js";
import { all, onTap, state, storageName } from "./screen.js";

const OUTBOX_COPY = "scorekeeper outbox";

const phone = new Storage(storageName);

/** @type {(what: string, found: boolean) => void} */
function showFound(what, found) {
  for (const part of all(`[data-found=${what}]`)) part.hidden = !found;
}

/**
 * Opening a database that is not there would create it.
 * @param {string} database
 */
const exists = async (database) =>
  (await indexedDB.databases()).some(({ name }) => name === database);

const holdsGames = async () => (await exists(storageName)) && (await phone.load()).bytes.length > 0;

/**
 * As static/js/outbox/copy.js keeps them. After a kill, some are nowhere else.
 * @returns {Promise<[string, string][]>}
 */
async function copiedEntries() {
  if (!(await exists(OUTBOX_COPY))) return [];
  const database = await outcome(indexedDB.open(OUTBOX_COPY));
  const reading = database.transaction("entries").objectStore("entries").getAll();
  database.close();
  return (await outcome(reading)).flatMap((copy) => JSON.parse(copy));
}

/** As static/js/outbox/queue.js keeps them. */
async function listWaitingEntries() {
  const stored = { ...Object.fromEntries(await copiedEntries().catch(() => [])), ...localStorage };
  const keys = Object.keys(stored).filter((key) => key.startsWith("waiting:"));
  const entries = keys.sort().map((key) => JSON.parse(stored[key]).words);
  for (const list of all("[data-entries]")) {
    const line = (/** @type {string} */ textContent) =>
      Object.assign(document.createElement("li"), { textContent });
    list.replaceChildren(...entries.map(line));
  }
  showFound("waiting", entries.length > 0);
}

/** Read afresh, since another tab may have saved in the meantime. */
async function download() {
  const { bytes } = await phone.load();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/vnd.sqlite3" }));
  link.download = `scorekeeper-${new Date().toISOString().slice(0, 10)}.sqlite3`;
  link.click();
  showFound("unreadable", false);
  await listWaitingEntries();
}

export async function offerGames() {
  try {
    const held = await holdsGames();
    showFound("games", held);
    showFound("nothing", !held && state() === "data");
    if (held) await listWaitingEntries();
  } catch {
    // In the other states, this is a browser that never stored any.
    showFound("unreadable", ["data", "trouble"].includes(state()));
  }
}

onTap("[data-download]", () => download().catch(() => showFound("unreadable", true)));
