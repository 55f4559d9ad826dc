/** Sends a book file in parts, each a book file itself. Any other file goes as it is. */

import { one } from "../core/dom.js";
import { step, submitWith, withProgress } from "./progress.js";

const GAMES_A_PART = 100;
const LETTERS_A_PART = 200_000;

const form = /** @type {HTMLFormElement} */ (one("#open"));
const field = /** @type {HTMLInputElement} */ (one("[type=file]", form));
// Trying again carries on from here.
let [done, soFar] = [0, ""];

/** @param {File} file */
async function bookIn(file) {
  try {
    if (!(await file.slice(0, 1000).text()).trimStart().startsWith("{")) return undefined;
    // Text in another encoding would lose its accents without a word.
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    const book = JSON.parse(text);
    return Array.isArray(book.games) ? book : undefined;
  } catch {
    // The server says what is wrong with it.
    return undefined;
  }
}

/** @param {unknown[]} games */
function nextPart(games) {
  const part = [];
  let letters = 0;
  for (const game of games.slice(done, done + GAMES_A_PART)) {
    letters += JSON.stringify(game).length;
    if (part.length && letters > LETTERS_A_PART) break;
    part.push(game);
  }
  return part;
}

field.addEventListener("change", () => {
  [done, soFar] = [0, ""];
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  withProgress(form, async (show) => {
    const book = field.files?.[0] && (await bookIn(field.files[0]));
    if (!book) return form.submit();
    do {
      show(done, book.games.length);
      const [games, values] = [nextPart(book.games), new FormData(form)];
      const part = soFar ? { format: book.format, games } : { ...book, games };
      values.set(field.name, new File([JSON.stringify(part)], "part.json"));
      values.set("so_far", soFar);
      soFar = (await step(location.href, values)).so_far;
      done += games.length;
    } while (done < book.games.length);
    show(done, done);
    submitWith(form, { [field.name]: "", so_far: soFar });
    [done, soFar] = [0, ""];
  });
});
