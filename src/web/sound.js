// Sounds and music, synthesised, so that there is nothing to download.

/** The pentatonic scale (宫商角徵羽), in semitones. */
const SCALE = [0, 2, 4, 7, 9];

/** @type {AudioContext | undefined} */
let context;
let musicTimer = 0;

/** A plucked note. @param {number} frequency @param {number} seconds @param {number} volume @param {number} [delay] */
function pluck(frequency, seconds, volume, delay = 0) {
  // Browsers keep a page silent until it has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  const start = context.currentTime + delay;
  const [tone, envelope] = [
    new OscillatorNode(context, { type: "triangle", frequency }),
    new GainNode(context),
  ];
  envelope.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(envelope).connect(context.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

export const soundIsOn = () => localStorage.getItem("qiju.sound") !== "off";
export const toggleSound = () => localStorage.setItem("qiju.sound", soundIsOn() ? "off" : "on");

/** @param {import("./types.js").Move} move */
export function soundOf({ captured, check }) {
  if (!soundIsOn()) return;
  pluck(captured ? 180 : 320, captured ? 0.16 : 0.08, 0.35);
  if (check) pluck(880, 0.35, 0.12, 0.1);
}

export const musicIsOn = () => musicTimer !== 0;

export function toggleMusic() {
  let step = 5;
  const wander = () => {
    step = Math.min(11, Math.max(0, step + Math.round(Math.random() * 4 - 2)));
    pluck(196 * 2 ** (Math.floor(step / 5) + SCALE[step % 5] / 12), 3, 0.04);
    musicTimer = setTimeout(wander, 600 * (1 + Math.floor(Math.random() * 3)));
  };
  if (!musicIsOn()) return wander();
  clearTimeout(musicTimer);
  musicTimer = 0;
}
