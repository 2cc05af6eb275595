// The sounds of checkers and dice, synthesised from filtered noise.

import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let audio;

function output() {
  // Browsers refuse sound, with a warning, until the player has touched the page.
  if (!settings.sound || navigator.userActivation?.hasBeenActive === false) return undefined;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  return audio;
}

/** @param {number} delay in seconds @param {number} pitch in hertz @param {number} loudness */
function knock(delay, pitch, loudness) {
  const context = output();
  if (!context) return;
  const { sampleRate } = context;
  const buffer = new AudioBuffer({ length: Math.round(sampleRate * 0.09), sampleRate });
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) {
    const seconds = i / sampleRate;
    const click = (Math.random() * 2 - 1) * Math.exp(-seconds * 260);
    const body = Math.sin(seconds * pitch * 1.9) * Math.exp(-seconds * 70);
    samples[i] = loudness * (click + 0.35 * body);
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  const wood = new BiquadFilterNode(context, { type: "bandpass", frequency: pitch, Q: 1.1 });
  source.connect(wood).connect(context.destination);
  source.start(context.currentTime + delay);
}

export const sounds = {
  /** @param {boolean} hit @param {number} milliseconds until the checker lands */
  checker(hit, milliseconds) {
    knock(milliseconds / 1000, hit ? 900 : 1250 + Math.random() * 150, hit ? 0.7 : 0.4);
    if (hit) knock(milliseconds / 1000 + 0.05, 1700, 0.4);
  },
  dice() {
    for (const [bounce, delay] of [0, 0.05, 0.13, 0.19, 0.28, 0.33, 0.39].entries()) {
      knock(delay, 2500 + Math.random() * 1200, 0.34 - 0.04 * bounce);
    }
  },
  refusal: () => knock(0, 320, 0.5),
};
