// Talking to the server.

export class RefusalError extends Error {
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
    throw new RefusalError(OFFLINE);
  }
  if (!response.ok) throw new RefusalError(answer.error ?? OFFLINE);
  return answer;
}

/**
 * Post, and hand on each message of the answer as it comes. Aborting stops the server's work.
 * @param {string} path @param {object | Blob} body @param {AbortSignal} signal
 * @param {(message: any) => void} onMessage
 */
export async function stream(path, body, signal, onMessage) {
  /** @param {Promise<any>} step */
  const online = (step) =>
    step.catch(() => {
      if (!signal.aborted) throw new RefusalError(OFFLINE);
    });
  const content =
    body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await online(fetch(path, { method: "POST", signal, ...content }));
  if (!response) return;
  if (!response.ok) throw new RefusalError((await online(response.json()))?.error ?? OFFLINE);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const chunk = await online(reader.read());
    if (signal.aborted || chunk.done) return;
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop() ?? "";
    for (const message of events.map((event) => JSON.parse(event.slice("data:".length)))) {
      if (message.error) throw new RefusalError(message.error);
      onMessage(message);
    }
  }
}

/** The refusal in a caught error. Any other error is a fault, and is thrown on. @param {unknown} error */
export function refusalOf(error) {
  if (error instanceof RefusalError) return error.refusal;
  throw error;
}

/** Whether the server is still compiling its engine. A server that does not answer is not. */
export const isEngineLoading = () =>
  request("GET", "health").then(
    ({ engine }) => engine === "loading",
    () => false,
  );
