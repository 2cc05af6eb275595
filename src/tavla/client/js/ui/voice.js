// Calls a roll aloud, where the device has a Turkish voice of its own.

import { settings } from "./settings.js";

/** A voice that is not local would send the words to its maker. */
export const turkishVoice = () =>
  globalThis.speechSynthesis
    ?.getVoices()
    .find(({ lang, localService }) => localService && /^tr(?![a-z])/i.test(lang));

turkishVoice(); // a browser begins to list its voices when it is first asked

/** @param {string} name such as "penc-ü se" */
export function callRoll(name) {
  const voice = settings.sound && settings.callRolls && turkishVoice();
  if (!voice) return;
  const call = new SpeechSynthesisUtterance(name.replaceAll("-", ""));
  Object.assign(call, { voice, lang: voice.lang });
  speechSynthesis.cancel(); // in a quick game the calls would fall behind
  speechSynthesis.speak(call);
}
