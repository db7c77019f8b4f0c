// Sounds made on the spot, so there is nothing to download.

import { preferences } from "../../lib/preferences.js";

/** @type {Record<string, [hertz: number, start: number, seconds: number][]>} */
const TUNES = {
  turn: [
    [659, 0, 0.25],
    [880, 0.11, 0.45],
  ],
  card: [[170, 0, 0.07]],
  win: [
    [523, 0, 0.3],
    [659, 0.12, 0.3],
    [784, 0.24, 0.3],
    [1047, 0.36, 0.7],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only once the page has been touched, and phones suspend it again in sleep.
for (const gesture of ["click", "keydown"])
  addEventListener(gesture, () => preferences().sound && (audio ??= new AudioContext()).resume());

/** @param {"turn" | "card" | "win"} tune */
export function sound(tune) {
  if (!preferences().sound || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [frequency, start, seconds] of TUNES[tune]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, at)
      .linearRampToValueAtTime(0.16, at + 0.01)
      .exponentialRampToValueAtTime(0.001, at + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}
