/** Quiet sounds, made here from noise and sine waves. The phone remembers whether it is muted. */

import { all, onClick } from "../core/dom.js";
import { store, stored } from "../core/stored.js";

const VOLUME = 0.07;
// Starting the sound card can take a slow phone longer than a tap may.
const AFTER_FIRST_TAP_MS = 400;

/** @type {Record<string, {flicks?: number, notes?: number[]}>} Notes are semitones above A. */
const SOUNDS = {
  turned_up: { flicks: 10 },
  refilled: { flicks: 6 },
  drew: { flicks: 1 },
  took: { flicks: 1 },
  took_back: { flicks: 1 },
  discarded: { flicks: 1 },
  hit: { flicks: 1, notes: [10] },
  laid: { flicks: 4, notes: [3, 7, 10] },
  skip: { notes: [-7, -13] },
  turn: { notes: [7, 12] },
  went_out: { notes: [3, 7, 10, 15, 10, 15] },
  counted: { notes: [19] },
};

let muted = stored("muted") === "yes";
/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer} */
let flick;

/** A browser allows sound only once it has been tapped. */
function wake() {
  if (muted || !("AudioContext" in window)) return;
  if (!audio) {
    audio = new AudioContext();
    flick = audio.createBuffer(1, audio.sampleRate / 16, audio.sampleRate);
    const samples = flick.getChannelData(0);
    for (let n = 1; n < samples.length; n++)
      samples[n] = 0.6 * samples[n - 1] + Math.random() - 0.5;
  }
  audio.resume().catch(() => {});
}

/** @type {(source: AudioScheduledSourceNode, after: number, seconds: number) => void} */
function strike(source, after, seconds) {
  const { context } = source;
  const [at, fading] = [context.currentTime + after, context.createGain()];
  fading.gain.setValueAtTime(0, at);
  fading.gain.linearRampToValueAtTime(VOLUME, at + 0.008);
  fading.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  source.connect(fading).connect(context.destination);
  source.start(at);
  source.stop(at + seconds);
}

/** @param {string} [name] An action in the log, or another of SOUNDS. */
export function sound(name = "") {
  if (muted || document.hidden || audio?.state !== "running") return;
  const { flicks = 0, notes = [] } = SOUNDS[name] ?? {};
  for (let n = 0; n < flicks; n++)
    strike(new AudioBufferSourceNode(audio, { buffer: flick }), n * 0.08, 0.09);
  for (const [n, note] of notes.entries())
    strike(new OscillatorNode(audio, { frequency: 440 * 2 ** (note / 12) }), n * 0.1, 0.35);
}

function paintMute() {
  for (const button of all("#mute")) button.setAttribute("aria-pressed", String(muted));
}

onClick("#mute", () => {
  muted = !muted;
  store("muted", muted ? "yes" : "no");
  paintMute();
});
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => (audio ? wake() : setTimeout(wake, AFTER_FIRST_TAP_MS)));
}
paintMute();
