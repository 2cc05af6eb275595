// The screen draws player 0 below. So for a visitor in seat 1 the seats are swapped in all that
// comes from a table, and back in her actions. No other file knows whether they are. Of two seats at
// one screen, the first in `you` is drawn below.

import { swapped } from "./pair.js";

/** @param {{you: number[]}} table */
const isTurned = ({ you }) => you[0] === 1;

/** @template {number | null} Seat @param {Seat} seat */
const other = (seat) => /** @type {Seat} */ (seat === null ? null : 1 - seat);

/** @template T @param {T[]} pair @param {boolean} turned */
const inSeatOrder = (pair, turned) => (turned ? pair.toReversed() : pair);

/**
 * @template {Schemas["SummaryView"] | TableView} T @param {T} table
 * @returns {Omit<T, "setup"> & {setup: Setup}}
 */
export function summaryForYou(table) {
  const turned = isTurned(table);
  const { setup, ...rest } = table;
  const seats = setup.seats.map((seat, n) => ({
    ...seat,
    mine: table.you.includes(n),
    deleted: "seats" in table ? table.seats[n].deleted : table.deleted.includes(n),
    // What a device has stored may be older than the field.
    bot: !!("seats" in table ? table.seats[n].bot : table.bots?.includes(n)),
  }));
  return {
    ...rest,
    you: turned ? table.you.map(other) : table.you,
    score: turned ? swapped(table.score) : table.score,
    setup: { ...setup, seats: inSeatOrder(seats, turned) },
  };
}

/** @param {TableView} sent @returns {View} */
export function viewForYou(sent) {
  const { proof: _, ...summary } = summaryForYou(sent);
  const view = { ...summary, sent, arrived: performance.now() };
  if (!isTurned(sent)) return view;
  const { chains, clock, offer, last_game } = view;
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
    chains: chains && {
      ...chains,
      seats: chains.seats.toReversed(),
      last: chains.last && { ...chains.last, links: swapped(chains.last.links) },
    },
    clock: clock && {
      ...clock,
      running: other(clock.running),
      delays: swapped(clock.delays),
      reserves: swapped(clock.reserves),
    },
  };
}

/** @param {Schemas["PeopleView"]} people @param {View} view @returns {Schemas["PeopleView"]} */
export function peopleForYou(people, { sent }) {
  if (!isTurned(sent)) return people;
  const { players, changes, tally } = people;
  const turned = { players: players.toReversed(), changes: changes.toReversed() };
  return { ...people, ...turned, tally: tally && swapped(tally) };
}

/** @param {Schemas["DiceView"]} dice @param {View} view */
export const statisticsForYou = ({ statistics }, { sent }) =>
  inSeatOrder(statistics, isTurned(sent));

/**
 * Things that each belong to a seat, or to none, such as remarks.
 * @template {{seat: number | null}} T @param {T[]} items @param {View} view
 */
export const itemsForYou = (items, { sent }) =>
  isTurned(sent) ? items.map((item) => ({ ...item, seat: other(item.seat) })) : items;

/** @param {Action} action @param {View} view @returns {ClientMessage} */
export function actionAtTable(action, { sequence, sent }) {
  const turned = isTurned(sent);
  const message = { ...action, sequence };
  if (turned && "player" in message) message.player = 1 - message.player;
  if (turned && "dice" in message && message.dice) message.dice = swapped(message.dice);
  return message;
}
