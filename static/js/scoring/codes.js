/** An entry as a short code, which web/scoring/keypad.py describes, reads and writes. */

export const [AWAY, ABSENT, SAT_OUT, WENT_OUT] = ["a", "-", "s", "m0"];
/** A hand's only scores in a game without points. */
export const [TICKED, UNTICKED] = ["m0", "x0"];

/** @param {string} code */
export const isEntry = (code) => /^[mxs]/.test(code);

/** @param {string} code */
export const wentOut = (code) => /^m0(@|$)/.test(code);

/** @param {string} code */
export function parse(code) {
  const [points, step] = code.slice(1).split("@");
  const scored = /^[mx]/.test(code);
  return {
    scored,
    made: code[0] === "m",
    points: Number(points),
    step: step ? Number(step) : null,
  };
}

/** @type {(code: string, step: number | string | undefined) => string} */
export const withStep = (code, step) => `${code}@${step}`;

/** @param {string} code */
export const withoutStep = (code) => code.split("@")[0];
