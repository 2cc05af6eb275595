// The screen draws player 0 below. So for a visitor in seat 1 the seats are swapped as a view
// comes in, and back as an action goes out; nothing else in the client has to know.

import { swapped } from "./pair.js";

/** @param {{you: number[]}} table */
const isTurned = ({ you }) => you[0] === 1;

/** @template T @param {T[]} pair @param {boolean} turned */
export const inSeatOrder = (pair, turned) => (turned ? pair.toReversed() : pair);

/**
 * @template {Schemas["SummaryView"] | TableView} T @param {T} table
 * @returns {Omit<T, "setup"> & {setup: Setup}}
 */
export function summaryForYou(table) {
  const turned = isTurned(table);
  const { setup, ...rest } = table;
  const seats = setup.seats.map((seat, n) => ({ ...seat, mine: table.you.includes(n) }));
  return {
    ...rest,
    you: turned ? [0] : table.you,
    score: turned ? swapped(table.score) : table.score,
    setup: { ...setup, seats: inSeatOrder(seats, turned) },
  };
}

/**
 * A view with the visitor in seat 0. Its `proof` keeps the server's order of seats.
 * @param {TableView} sent @returns {View}
 */
export function viewForYou(sent) {
  const view = { ...summaryForYou(sent), turned: isTurned(sent), arrived: performance.now() };
  if (!view.turned) return view;
  const { clock, offer, last_game } = view;
  /** @param {number | null} player */
  const other = (player) => (player === null ? null : 1 - player);
  return {
    ...view,
    player: other(view.player),
    awaited: other(view.awaited),
    sides: view.sides.toReversed(),
    seats: view.seats.toReversed(),
    opening_throws: view.opening_throws.map(swapped),
    results: view.results.map((result) => ({ ...result, winner: 1 - result.winner })),
    turns: view.turns.map((turn) => ({ ...turn, player: 1 - turn.player })),
    last_game: last_game && {
      ...last_game,
      sides: last_game.sides.toReversed(),
      turn: last_game.turn && { ...last_game.turn, player: 1 - last_game.turn.player },
    },
    offer: offer && { ...offer, player: 1 - offer.player },
    clock: clock && {
      started: clock.started,
      running: other(clock.running),
      delays: swapped(clock.delays),
      reserves: swapped(clock.reserves),
    },
  };
}

/** @param {Action} action @param {View} view @returns {ClientMessage} */
export function actionAtTable(action, { sequence, turned }) {
  const message = { ...action, sequence };
  if (turned && "player" in message) message.player = 1 - message.player;
  if (turned && "dice" in message && message.dice) message.dice = swapped(message.dice);
  return message;
}
