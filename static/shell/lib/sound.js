/** Sounds, each synthesised from a few notes. Browsers allow them only after a first tap. */

import { recall } from "./storage.js";

/**
 * How a note is played. It dies away in `ring` seconds, while its pitch is multiplied by `bend`.
 * Each of its `partials` is a multiple of the pitch, with its share of the volume. They are all
 * sine waves, so that nothing is shrill.
 * @type {Record<string, {ring: number, bend?: number, partials: [number, number][]}>}
 */
const INSTRUMENTS = {
  wood: {
    ring: 0.3,
    partials: [
      [1, 1],
      [4, 0.18],
    ],
  },
  bell: {
    ring: 0.8,
    partials: [
      [1, 0.75],
      [2, 0.2],
      [3.01, 0.06],
    ],
  },
  tap: {
    ring: 0.07,
    bend: 0.7,
    partials: [
      [1, 0.8],
      [2.7, 0.3],
      [5.2, 0.1],
    ],
  },
  drum: {
    ring: 0.45,
    bend: 0.45,
    partials: [
      [1, 1.1],
      [1.6, 0.5],
      [2.3, 0.35],
      [3.7, 0.2],
    ],
  },
  whistle: {
    ring: 0.22,
    bend: 1.5,
    partials: [
      [1, 0.7],
      [2, 0.1],
    ],
  },
  sigh: {
    ring: 0.5,
    bend: 0.88,
    partials: [
      [1, 0.8],
      [2, 0.35],
      [3, 0.15],
    ],
  },
};

/** Each sound is an instrument, the seconds from one note to the next, and the notes in hertz. */
const SOUNDS = /** @type {const} */ ({
  turn: ["bell", 0.11, 587, 880],
  card: ["tap", 0, 330],
  flip: ["tap", 0.05, 392, 587],
  swap: ["wood", 0.06, 392, 494, 392, 494],
  coin: ["bell", 0.06, 1175, 1568],
  good: ["wood", 0.08, 523, 659, 784],
  bad: ["wood", 0.13, 294, 220],
  alert: ["wood", 0.08, 880, 698, 880],
  chat: ["wood", 0, 740],
  steal: ["whistle", 0.1, 330, 440, 659],
  crash: ["drum", 0.08, 220, 147, 110],
  lock: ["tap", 0.07, 1047, 784, 1319, 392],
  chairs: ["wood", 0.06, 392, 494, 587, 784, 587, 494, 392, 784],
  caught: ["sigh", 0.17, 392, 349, 294],
  lead: ["bell", 0.08, 659, 784, 1047],
  win: ["bell", 0.13, 392, 523, 659, 784, 659, 784, 1047],
});

/** @typedef {keyof typeof SOUNDS} Sound */

const VOLUME = 0.14;
/** A sound is never quite the same twice, or it would grate: its pitch varies by this much. */
const VARIATION = 0.03;

/** @type {AudioContext | undefined} */
let audio;

/**
 * Of the tabs that show one table, only the one that was last used makes sounds.
 * @type {BroadcastChannel | undefined}
 */
let tabs;
/** The table that another tab has taken over. @type {string | null} */
let elsewhere = null;
try {
  tabs = new BroadcastChannel("tablee.sound");
  tabs.onmessage = ({ data: { path, taken } }) => {
    if (path === location.pathname) elsewhere = taken ? path : null;
  };
} catch {
  // Firefox refuses a channel when cookies are blocked. Every tab then makes its own sounds.
}
addEventListener("pagehide", () => {
  if (audio && !elsewhere) tabs?.postMessage({ path: location.pathname, taken: false });
});

/** A phone stops the sound for a call, or when its screen locks. */
function resume() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}
document.addEventListener("visibilitychange", resume);

/** @param {Event} event */
function allow(event) {
  if (!event.isTrusted || !window.AudioContext) return;
  audio ??= new AudioContext();
  elsewhere = null;
  tabs?.postMessage({ path: location.pathname, taken: true });
  resume();
}
addEventListener("click", allow, true);
addEventListener("keydown", allow, true);

const wanted = () => elsewhere !== location.pathname && recall("sound", true);

/** @param {Sound} name @param {number} [delay] In milliseconds. @param {number} [loudness] */
export function play(name, delay = 0, loudness = 1) {
  resume();
  if (audio?.state !== "running" || !wanted()) return;
  const [instrument, step, ...notes] = SOUNDS[name];
  const { ring, bend = 1, partials } = INSTRUMENTS[instrument];
  const tuning = 1 + (Math.random() - 0.5) * VARIATION;
  for (const [index, pitch] of notes.entries()) {
    const start = audio.currentTime + delay / 1000 + index * step;
    for (const [multiple, share] of partials) {
      // As on a real instrument, the higher partials die first.
      const [frequency, end] = [pitch * multiple * tuning, start + ring / Math.sqrt(multiple)];
      const wave = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0 });
      wave.frequency.setValueAtTime(frequency, start);
      wave.frequency.exponentialRampToValueAtTime(frequency * bend, end);
      volume.gain.setValueAtTime(0, start);
      volume.gain.linearRampToValueAtTime(VOLUME * loudness * share, start + 0.006);
      volume.gain.exponentialRampToValueAtTime(0.0005, end);
      wave.connect(volume).connect(audio.destination);
      wave.start(start);
      wave.stop(end);
    }
  }
}

/** @param {number | number[]} pattern */
export function vibrate(pattern) {
  if (audio && wanted()) navigator.vibrate?.(pattern);
}
