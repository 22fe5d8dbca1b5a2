// Sounds and music, synthesised, so that there is nothing to download.

import { observable } from "../state/observable.js";
import { sound } from "../state/preferences.js";

/** Each note is its frequency, its length in seconds, its volume and its delay. */
const SOUNDS = {
  move: [[320, 0.08, 0.35, 0]],
  capture: [[180, 0.16, 0.4, 0]],
  check: [[880, 0.35, 0.12, 0.1]],
  attention: [
    [660, 0.25, 0.2, 0],
    [990, 0.4, 0.2, 0.16],
  ],
  hurry: [
    [1180, 0.1, 0.18, 0],
    [1180, 0.1, 0.18, 0.18],
    [1180, 0.1, 0.18, 0.36],
  ],
  end: [
    [392, 0.5, 0.16, 0.15],
    [523, 0.5, 0.16, 0.3],
    [659, 0.8, 0.16, 0.45],
  ],
};

/** The pentatonic scale (宫商角徵羽), in semitones. */
const SCALE = [0, 2, 4, 7, 9];

/** @type {AudioContext | undefined} */
let context;

/** @param {number[]} note */
function pluck([frequency, seconds, volume, delay]) {
  // Browsers keep a page silent until it has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  if (context.state === "suspended") context.resume();
  const start = context.currentTime + delay;
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  const envelope = new GainNode(context);
  envelope.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(envelope).connect(context.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (sound.value === "on") SOUNDS[name].forEach(pluck);
}

export const isMusicOn = observable(false);

let [musicTimer, degree] = [0, 5];

/** Wanders up and down the scale. */
function playMusic() {
  degree = Math.min(11, Math.max(0, degree + Math.round(Math.random() * 4 - 2)));
  pluck([196 * 2 ** (Math.floor(degree / 5) + SCALE[degree % 5] / 12), 3, 0.04, 0]);
  musicTimer = setTimeout(playMusic, 600 * (1 + Math.floor(Math.random() * 3)));
}

isMusicOn.subscribe((isOn) => (isOn ? playMusic() : clearTimeout(musicTimer)));
