/** Live updates, as the server's shell gives them. Computer players move while a page follows. */

import { ask, asking, news, response, step, trouble } from "./app.js";
import { inGame } from "./site.js";

// Not every browser says when a page has hung up, so a stream lasts while its page is heard from.
const SILENCE_MS = 25_000;
// Work that comes in batches, such as renewing summaries, asks for its next step within this.
const BATCH_SECONDS = 0.25;

/**
 * @typedef {object} Stream
 * @property {import("./python.js").Asked} asked
 * @property {ReadableStreamDefaultController} page
 * @property {number} heardAt
 */

/** @type {Map<string, Stream>} By the page's id, since each has one stream. */
const streams = new Map();
let timer = 0;
// What the pages were last told.
let told = "";

/** @type {(id: string, stream?: Stream) => void} */
function hangUp(id, stream = streams.get(id)) {
  if (!stream || streams.get(id) !== stream) return;
  streams.delete(id);
  stream.page.close();
}

/** @type {(id: string, stream: Stream) => Promise<void>} */
async function update(id, stream) {
  const reply = await ask(stream.asked).catch(console.error);
  // The page then asks again, and is told why.
  if (reply?.status !== 200) hangUp(id, stream);
  else if (streams.get(id) === stream) stream.page.enqueue(reply.body);
}

/** @type {(stream: Stream, words: string) => void} */
const heartbeat = ({ page }, words) =>
  page.enqueue(new TextEncoder().encode(`event: heartbeat\ndata: ${words}\n\n`));

/** A computer's move that finds no room has no tap to refuse, so the heartbeats say so. */
async function takeStep() {
  const seconds = await step();
  const [first] = streams.values();
  const words = first ? await trouble(first.asked) : "";
  if (words || told) for (const stream of streams.values()) heartbeat(stream, words);
  told = words;
  stepIn(seconds);
}

/** @param {number} seconds */
function stepIn(seconds) {
  clearTimeout(timer);
  for (const [id, { heardAt }] of streams) if (performance.now() - heardAt > SILENCE_MS) hangUp(id);
  if (seconds < (streams.size ? SILENCE_MS / 1000 : BATCH_SECONDS))
    timer = setTimeout(() => takeStep().catch(console.error), seconds * 1000);
}

/** @param {FetchEvent} event */
export async function follow({ request, clientId: id }) {
  const asked = asking(request);
  const reply = await ask(asked);
  if (reply.status !== 200) return response(reply);
  hangUp(id);
  /** @type {Stream} */
  let stream;
  const body = new ReadableStream({
    start(page) {
      stream = { asked, page, heardAt: performance.now() };
      streams.set(id, stream);
      page.enqueue(reply.body);
    },
    cancel() {
      if (streams.get(id) === stream) streams.delete(id);
    },
  });
  stepIn(0);
  return new Response(body, {
    headers: reply.headers.filter(([name]) => name !== "content-length"),
  });
}

/** @param {ExtendableMessageEvent} event */
export async function stillThere({ source }) {
  const stream = streams.get(/** @type {Client} */ (source).id);
  if (stream) {
    stream.heardAt = performance.now();
    heartbeat(stream, told);
  }
  // With no game open, this still renews summaries and erases games that were deleted long ago.
  await takeStep();
}

news.addEventListener("changed", (event) => {
  const games = /** @type {CustomEvent<string[]>} */ (event).detail;
  // A moment later, so that the reply to the tap goes out first.
  setTimeout(() => {
    for (const [id, stream] of streams) {
      if (games.includes(inGame(stream.asked.url) ?? "")) update(id, stream);
    }
    stepIn(0);
  });
});
