/** Draws a game's result on a canvas. The server supplies every word. */

/**
 * @typedef {{first: boolean, rank: string, name: string, note: string, points: string}} Row
 * @typedef {{title: string, feats: [string, string][]}} Highlight
 * @typedef {object} Result
 * @property {string} title
 * @property {string} why
 * @property {string} game
 * @property {Row[]} rows
 * @property {Record<string, string>} hues By name.
 * @property {Highlight[]} highlights
 * @property {string} footer
 * @typedef {CanvasRenderingContext2D} Pen
 */

const WIDTH = 1080;
const MARGIN = 60;
const INSIDE = WIDTH - 2 * MARGIN;
const [INK, SOFT, PALE, GOLD] = ["#1b1e25", "#454a55", "#dbe4fb", "#ffd54f"];

/**
 * @param {Pen} pen
 * @param {string} font weight and size
 * @param {string} color
 * @param {CanvasTextAlign} align
 */
function style(pen, font, color, align) {
  pen.font = `${font} system-ui, sans-serif`;
  pen.fillStyle = color;
  pen.textAlign = align;
}

/** A player's color on a light ground, as the page's styles have it. */
function colorOf(/** @type {string} */ hue) {
  const sample = Object.assign(document.createElement("i"), { className: hue, hidden: true });
  const color = getComputedStyle(document.body.appendChild(sample)).getPropertyValue("--deep");
  sample.remove();
  return color;
}

/**
 * One line, cut short if it is too long.
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
function write(pen, text, x, y, room) {
  const letters = [...text];
  let shown = text;
  while (pen.measureText(shown).width > room && letters.pop()) shown = `${letters.join("")}…`;
  pen.fillText(shown, x, y);
}

/**
 * Centered lines. Returns where the next thing can start.
 * @param {Pen} pen
 * @param {string} text
 * @param {number} top
 * @param {number} leading
 */
function paragraph(pen, text, top, leading) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= INSIDE) lines.splice(-1, 1, longer);
    else lines.push(word);
  }
  for (const [n, line] of lines.entries()) {
    // Squeezed rather than cut, which would take the end off a sentence.
    pen.fillText(line, WIDTH / 2, top + (n + 0.5) * leading, INSIDE);
  }
  return top + lines.length * leading;
}

/**
 * @param {Pen} pen
 * @param {Row} row
 * @param {string} hue
 * @param {number} top
 */
function drawRow(pen, row, hue, top) {
  const height = row.first ? 136 : 108;
  const middle = top + height / 2;
  pen.fillStyle = row.first ? GOLD : "#fff";
  pen.beginPath();
  pen.roundRect(MARGIN, top, INSIDE, height, 28);
  pen.fill();
  style(pen, "800 42px", "#12306f", "center");
  write(pen, row.rank, MARGIN + 80, middle, 130);
  pen.fillStyle = colorOf(hue);
  pen.fillRect(MARGIN + 138, middle - 38, 10, 78);
  style(pen, "700 44px", INK, "left");
  write(pen, row.name, MARGIN + 160, row.note ? middle - 18 : middle, 570);
  style(pen, "400 28px", SOFT, "left");
  write(pen, row.note, MARGIN + 160, middle + 26, 570);
  style(pen, "800 54px", INK, "right");
  pen.fillText(row.points, WIDTH - MARGIN - 32, middle, 180);
  return top + height + 14;
}

/**
 * Returns the height that it took.
 * @param {Pen} pen
 * @param {Result} result
 */
function draw(pen, result) {
  pen.textBaseline = "middle";
  style(pen, "600 32px", PALE, "center");
  let y = paragraph(pen, result.game, MARGIN, 44) + 16;
  style(pen, "800 84px", "#fff", "center");
  y = paragraph(pen, result.title, y, 98) + 10;
  style(pen, "400 36px", PALE, "center");
  y = paragraph(pen, result.why, y, 48) + 36;
  for (const row of result.rows) y = drawRow(pen, row, result.hues[row.name], y);
  for (const { title, feats } of result.highlights) {
    style(pen, "700 30px", GOLD, "center");
    y = paragraph(pen, title, y + 24, 42);
    style(pen, "500 34px", "#fff", "center");
    for (const feat of feats) y = paragraph(pen, feat.join(" · "), y, 46);
  }
  style(pen, "400 24px", PALE, "center");
  return paragraph(pen, result.footer, y + 44, 32) + 40;
}

/** @param {Result} result */
export function drawResult(result) {
  const canvas = document.createElement("canvas");
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  canvas.width = WIDTH;
  // The first pass only measures: setting the height wipes it.
  canvas.height = draw(pen, result);
  pen.fillStyle = "#153c91";
  pen.fillRect(0, 0, WIDTH, canvas.height);
  draw(pen, result);
  return canvas;
}
