// A table as a host sends it, and a session that a test answers for.

export const SEAT = { open: false, ready: true, present: true, gone: false, deleted: false };

/** Ayşe, in seat 0, is to roll against Daan in the second game. */
export const tableWith = (fields = {}) => ({
  id: "abc",
  first_match: "abc",
  revision: 10,
  sequence: 7,
  setup: { length: 5, seats: [{ name: "Ayşe" }, { name: "Daan", invite: true }] },
  you: [0],
  seats: [SEAT, SEAT],
  phase: "roll",
  game: 2,
  begun: true,
  player: 0,
  awaited: 0,
  score: [1, 0],
  results: [{ winner: 0, points: 1 }],
  sides: [[0], [1]],
  turns: [],
  throws: 3,
  opening_throws: [[5, 2]],
  ...Object.fromEntries(
    ["roll", "last_game", "offer", "clock", "chains", "proof"].map((name) => [name, null]),
  ),
  ...fields,
});

/** `replies` has what each of its questions gives. */
export function sessionWith(replies = {}) {
  const session = {
    sent: [],
    open: (handlers, onConnection) => Object.assign(session, { handlers, onConnection }),
    send: async (message) => session.sent.push(message),
    show: (table) => session.handlers.table({ table }),
  };
  for (const [name, reply] of Object.entries(replies)) session[name] = async () => reply;
  return session;
}
