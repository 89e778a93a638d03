/** Sounds, each synthesised from a few notes. Browsers allow them only after a first tap. */

import { recall } from "./storage.js";

/** Each sound is a wave, the seconds from one note to the next, and the notes in hertz. */
const SOUNDS = /** @type {const} */ ({
  turn: ["sine", 0.11, 587, 880],
  card: ["triangle", 0.025, 220, 150],
  flip: ["triangle", 0.03, 330, 520],
  swap: ["triangle", 0.05, 392, 494, 392, 494],
  coin: ["sine", 0.06, 1319, 1760],
  good: ["sine", 0.08, 523, 659, 784],
  bad: ["triangle", 0.13, 247, 185],
  alert: ["triangle", 0.07, 880, 698, 880],
  chat: ["sine", 0.04, 740],
  win: ["triangle", 0.13, 523, 659, 784, 1047, 784, 1047],
});

/** @type {AudioContext | undefined} */
let audio;

addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  },
  true,
);

/** @param {keyof typeof SOUNDS} name @param {number} [delay] In milliseconds. */
export function play(name, delay = 0) {
  if (audio?.state !== "running" || !recall("sound", true)) return;
  const [type, step, ...notes] = SOUNDS[name];
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + delay / 1000 + index * step;
    const end = start + step * 3;
    const note = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.16, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}

/** @param {number | number[]} pattern */
export function vibrate(pattern) {
  if (audio && recall("sound", true)) navigator.vibrate?.(pattern);
}
