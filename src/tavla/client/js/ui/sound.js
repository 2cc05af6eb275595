// The sounds of checkers and dice, synthesised from filtered noise, and a few plucked tunes.

import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let audio;

function output() {
  // Browsers refuse sound, with a warning, until the player has touched the page.
  if (!settings.sound || navigator.userActivation?.hasBeenActive === false) return undefined;
  audio ??= new AudioContext();
  if (audio.state === "running") return audio;
  audio.resume().catch(() => {}); // iOS also has "interrupted"
  // A stopped context keeps its sounds, and would play them all at once at the next press.
  return navigator.userActivation?.isActive === false ? undefined : audio;
}

// iOS starts or resumes sound only during a press, and most sounds come a moment after one.
for (const press of ["touchend", "click", "keydown"]) addEventListener(press, output);

/** Each is computed once, since a phone would feel a roll's seven. @type {Map<string, AudioBuffer>} */
const knocks = new Map();

/** @param {number} sampleRate @param {number} pitch in hertz @param {number} loudness */
function knockSamples(sampleRate, pitch, loudness) {
  const buffer = new AudioBuffer({ length: Math.round(sampleRate * 0.09), sampleRate });
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) {
    const seconds = i / sampleRate;
    const click = (Math.random() * 2 - 1) * Math.exp(-seconds * 260);
    const body = Math.sin(seconds * pitch * 1.9) * Math.exp(-seconds * 70);
    samples[i] = loudness * (click + 0.35 * body);
  }
  return buffer;
}

/** @param {number} delay in seconds @param {number} pitch in hertz @param {number} loudness */
function knock(delay, pitch, loudness) {
  const context = output();
  if (!context) return;
  const key = `${Math.round(pitch / 200)} ${loudness}`;
  const buffer = knocks.get(key) ?? knockSamples(context.sampleRate, pitch, loudness);
  knocks.set(key, buffer);
  const source = new AudioBufferSourceNode(context, { buffer });
  const wood = new BiquadFilterNode(context, { type: "bandpass", frequency: pitch, Q: 1.1 });
  source.connect(wood).connect(context.destination);
  source.start(context.currentTime + delay);
}

// In semitones above D, in the Hicaz mode. A null is a rest.
const TUNES = {
  game: [0, 4, 7],
  match: [0, 1, 4, 5, 7, null, 12],
  mars: [0, 1, 4, 5, 7, 8, 7, 5, 7, 10, 12, null, 12, 12],
};
const [D, NOTE_SECONDS, RING_SECONDS] = [293.66, 0.11, 0.8];

/** @param {number} delay in seconds @param {number} semitones above D @param {number} loudness */
function pluck(delay, semitones, loudness) {
  const context = output();
  if (!context) return;
  const [start, frequency] = [context.currentTime + delay, D * 2 ** (semitones / 12)];
  const string = new OscillatorNode(context, { type: "triangle", frequency });
  const fade = new GainNode(context, { gain: 0 });
  fade.gain.setValueAtTime(loudness, start);
  fade.gain.exponentialRampToValueAtTime(0.001, start + RING_SECONDS);
  string.connect(fade).connect(context.destination);
  string.start(start);
  string.stop(start + RING_SECONDS);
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
  /** A spoon against a tea glass. */
  remark() {
    for (const delay of [0, 0.12]) pluck(delay, 36, 0.04);
  },
  /** Something waits for her on another screen. */
  call() {
    for (const [beat, note] of [12, 19].entries()) pluck(beat * 1.5 * NOTE_SECONDS, note, 0.14);
  },
  /** Her time is running out there. */
  hurry() {
    for (const beat of [0, 1, 2, 4, 5, 6]) pluck(beat * NOTE_SECONDS, 25, 0.16);
  },
  /** @param {keyof typeof TUNES} size */
  win(size) {
    for (const [beat, note] of TUNES[size].entries())
      if (note !== null) pluck(beat * NOTE_SECONDS, note, 0.16);
  },
  /** After a mars the box is slammed shut. @param {boolean} mars */
  loss(mars) {
    for (const [beat, note] of [1, 0].entries()) pluck(2 * beat * NOTE_SECONDS, note, 0.1);
    if (mars) knock(0.55, 220, 1.6);
  },
};
