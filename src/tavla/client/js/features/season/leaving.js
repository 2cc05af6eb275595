// Leaving the form for a new season or a new night.

import { replaceWith } from "../../ui/address.js";

/** Go to what has been made. It settles once the form is gone, and so keeps its button busy. @param {string} address @param {AbortSignal} signal */
export async function leaveFor(address, signal) {
  if (signal.aborted) return;
  replaceWith(address);
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
}
