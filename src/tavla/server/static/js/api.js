// Talking to the server.

const RETRY_MILLISECONDS = 1000;

export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

/** @type {Refusal} */
const OFFLINE = { code: "offline", details: {}, message: "The server does not answer." };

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

/**
 * Follow a table, and reconnect whenever the line drops. Returns the function that stops.
 * @param {string} id
 * @param {{view: (view: View) => void, refusal: (refusal: Refusal) => void, online: (online: boolean) => void}} on
 */
export function follow(id, on) {
  const address = new URL(`api/tables/${id}/live`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  let wanted = true;
  /** @type {WebSocket} */
  let socket;
  const connect = () => {
    if (!wanted) return;
    socket = new WebSocket(address);
    socket.onopen = () => (wanted ? on.online(true) : socket.close());
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (!wanted) return;
      if (message.error) on.refusal(message.error);
      else on.view(message);
    };
    socket.onclose = () => {
      if (wanted) on.online(false);
      setTimeout(connect, RETRY_MILLISECONDS);
    };
  };
  connect();
  return () => {
    wanted = false;
    if (socket.readyState === WebSocket.OPEN) socket.close();
  };
}
