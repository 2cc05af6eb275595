// Refusals: why something that the page asked for was not done.

export class RefusalError extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

/** @type {Refusal} */
export const OFFLINE = { code: "offline", details: {}, message: "The server does not answer." };

/**
 * The refusal in a caught error. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function refusalOf(error) {
  if (error instanceof RefusalError) return error.refusal;
  throw error;
}
