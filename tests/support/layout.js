// Lists the text on a page that a person could not read whole. Run by audit.py.
// biome-ignore lint/correctness/noUnusedVariables: the browser's driver calls it
function layoutFaults() {
  const SLACK = 1.5;
  const root = document.documentElement;
  const scope = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  const faults = new Set();
  const styles = new Map();
  const style = (element) =>
    styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const paints = (element) =>
    style(element).backgroundColor !== "rgba(0, 0, 0, 0)" ||
    style(element).backgroundImage !== "none";
  const named = (element) => [element.localName, ...element.classList].join(".");
  const quoted = ({ node }) => `“${node.data.trim().slice(0, 40)}” in ${named(node.parentElement)}`;

  function outwards(element) {
    const chain = [];
    for (let at = element; at && at !== root; at = at.parentElement) {
      if (style(at).display !== "contents") chain.push(at);
      if (style(at).position === "fixed") break;
    }
    return chain;
  }

  /** A line's box is taller than its letters, and lines may be set closer than that. */
  function lines(node, from = 0, to = node.length) {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 0.5)
      .map(({ x, y, width, height }) => new DOMRect(x, y + height * 0.22, width, height * 0.58));
  }

  /** The whole name has dropped out of sight, and left its line to the short one. */
  function shortened(element) {
    const fit = element.closest(".fit");
    return fit && fit.scrollHeight > 1.5 * fit.clientHeight ? fit : null;
  }

  function texts() {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const found = [];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (!node.data.trim() || node.parentElement.closest("textarea, select")) continue;
      const chain = outwards(node.parentElement);
      if (!chain[0].checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
      if (chain.some((box) => style(box).clipPath === "inset(50%)")) continue;
      found.push({ node, chain, lines: lines(node) });
    }
    return found;
  }

  function checkShortName(fit) {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const { fontWeight, fontSize, fontFamily, letterSpacing } = style(fit);
    Object.assign(pen, { font: `${fontWeight} ${fontSize} ${fontFamily}`, letterSpacing });
    const { short } = fit.dataset;
    const least = short.length > 4 ? `${short.slice(0, 3)}…` : short;
    if (pen.measureText(least).width > fit.clientWidth + SLACK) {
      faults.add(`clipped: the name “${short}” in ${named(fit.parentElement)}`);
    }
  }

  function checkClipping(text) {
    for (const [overflow, start, end] of [
      ["overflowX", "left", "right"],
      ["overflowY", "top", "bottom"],
    ]) {
      for (const box of text.chain.filter((each) => each !== document.body)) {
        if (/auto|scroll/.test(style(box)[overflow])) break;
        const cuts = style(box)[overflow] !== "visible";
        if (!cuts && !(paints(box) && style(box).display !== "inline")) continue;
        const edge = box.getBoundingClientRect();
        const beyond = (line) => line[start] < edge[start] - SLACK || line[end] > edge[end] + SLACK;
        if (text.lines.some(beyond)) {
          faults.add(`${cuts ? "clipped" : "spills"}: ${quoted(text)}, at ${named(box)}`);
        }
        // A badge with a ground of its own may stand over the edge of what holds it.
        if (style(box).position === "absolute" && paints(box)) break;
      }
    }
    const scrolled = text.chain.some((box) => box.scrollLeft);
    if (!scrolled && text.lines.some(({ left }) => left + scrollX < -SLACK)) {
      faults.add(`clipped: ${quoted(text)}, at the screen's edge`);
    }
  }

  /** An address may break anywhere, and so may a word that is nearly as wide as the screen. */
  function checkWords(text) {
    if (text.lines.length < 2 || /\w[:/]\w|:\/\//.test(text.node.data)) return;
    for (const { 0: word, index } of text.node.data.matchAll(/[\p{L}\p{N}]{2,}/gu)) {
      const parts = lines(text.node, index, index + word.length);
      const width = parts.reduce((sum, part) => sum + part.width, 0);
      const wraps = parts.some((part) => part.top > parts[0].bottom);
      if (wraps && width < 0.8 * root.clientWidth) {
        faults.add(`broken: “${word}” in ${named(text.node.parentElement)}`);
      }
    }
  }

  /** What scrolls may pass under what stays, so only texts that move together are compared. */
  function checkOverlaps(all) {
    const moves = (box) =>
      /sticky|fixed/.test(style(box).position) || /auto|scroll/.test(style(box).overflow);
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
    for (const layer of Map.groupBy(all, (text) => text.chain.find(moves)).values()) {
      layer.forEach((one, place) => {
        for (const other of layer.slice(place + 1)) {
          if (one.lines.some((a) => other.lines.some((b) => meet(a, b)))) {
            faults.add(`overlaps: ${quoted(one)} and ${quoted(other)}`);
          }
        }
      });
    }
  }

  /** What lies over a point of this text: null if nothing does, and the root if out of sight. */
  function over(text, x, y) {
    const stack = document.elementsFromPoint(x, y);
    const own = stack.indexOf(text.chain[0]);
    if (own < 0) return root;
    return stack.slice(0, own).find((box) => !text.chain[0].contains(box) && paints(box)) ?? null;
  }

  /** Text is covered if no scrolling brings it clear. */
  function checkCover(text) {
    const scrollers = [...text.chain.filter((box) => /auto|scroll/.test(style(box).overflow)), root];
    const point = (place, part) => {
      const { x, y, width, height } = lines(text.node).at(place);
      return [x + width * part, y + height / 2];
    };
    for (const spot of text.lines.length ? [[0, 0.1], [-1, 0.9]] : []) {
      let cover = over(text, ...point(...spot));
      for (const share of [0.3, 0.6, 0.1, 0.9]) {
        if (!cover) break;
        for (const box of scrollers) {
          const frame = box === root ? { x: 0, y: 0 } : box.getBoundingClientRect();
          const [x, y] = point(...spot);
          const left = x - frame.x - box.clientWidth * 0.6;
          box.scrollBy({ left, top: y - frame.y - box.clientHeight * share, behavior: "instant" });
        }
        cover = over(text, ...point(...spot));
      }
      if (cover && cover !== root) faults.add(`covered: ${quoted(text)}, by ${named(cover)}`);
    }
  }

  for (const box of new Set([root, scope.closest("dialog") ?? root])) {
    if (box.scrollWidth > box.clientWidth) faults.add(`scrolls sideways: ${named(box)}`);
  }
  const shown = [];
  for (const text of texts()) {
    const fit = shortened(text.chain[0]);
    if (fit) checkShortName(fit);
    else shown.push(text);
  }
  // Cards lie on each other, and repeat their corner in their middle.
  const apart = shown.filter((text) => !text.chain[0].closest(".face"));
  apart.forEach(checkClipping);
  shown.forEach(checkWords);
  checkOverlaps(apart);

  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  const places = [root, ...scope.querySelectorAll("*"), scope]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)
    .map((box) => [box, box.scrollLeft, box.scrollTop]);
  document.adoptedStyleSheets.push(solid);
  apart.forEach(checkCover);
  document.adoptedStyleSheets.pop();
  for (const [box, left, top] of places) box.scrollTo({ left, top, behavior: "instant" });
  return [...faults];
}
