// Talking to the server.

export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

/** @type {Refusal} */
export const OFFLINE = { code: "offline", details: {}, message: "The server does not answer." };

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function request(method, path, body) {
  let response;
  let answer;
  try {
    const headers = { "content-type": "application/json" };
    response = await fetch(path, { method, headers, body: body && JSON.stringify(body) });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Refused(OFFLINE);
  }
  if (!response.ok) throw new Refused(answer.error ?? OFFLINE);
  return answer;
}

/** The refusal in a caught error. Any other error is a fault, and is thrown on. @param {unknown} error */
export function refusalOf(error) {
  if (error instanceof Refused) return error.refusal;
  throw error;
}
