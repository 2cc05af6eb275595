// The screen draws player 0 below. So for a visitor in seat 1 the seats are swapped as a view
// comes in, and back as an action goes out; nothing else in the client has to know.

/** @param {{you: number[]}} table */
const isTurned = ({ you }) => you[0] === 1;

/** @template T @param {T[]} pair @param {boolean} turned */
export const inSeatOrder = (pair, turned) => (turned ? pair.toReversed() : pair);

/** @template {Summary | View} T @param {T} table @returns {T} */
export function summaryForYou(table) {
  const turned = isTurned(table);
  const seats = table.setup.seats.map((seat, n) => ({ ...seat, mine: table.you.includes(n) }));
  return {
    ...table,
    you: turned ? [0] : table.you,
    score: inSeatOrder(table.score, turned),
    setup: { ...table.setup, seats: inSeatOrder(seats, turned) },
  };
}

/** The proof stays in the table's own order. @param {View} sent @returns {View} */
export function viewForYou(sent) {
  const view = { ...summaryForYou(sent), turned: isTurned(sent), arrived: performance.now() };
  if (!view.turned) return view;
  const { clock, offer } = view;
  /** @param {number | null} player */
  const other = (player) => (player === null ? null : 1 - player);
  return {
    ...view,
    player: other(view.player),
    awaited: other(view.awaited),
    sides: view.sides.toReversed(),
    seats: view.seats.toReversed(),
    opening_throws: view.opening_throws.map((dice) => dice.toReversed()),
    results: view.results.map((result) => ({ ...result, winner: 1 - result.winner })),
    turns: view.turns.map((turn) => ({ ...turn, player: 1 - turn.player })),
    offer: offer && { ...offer, player: 1 - offer.player },
    clock: clock && {
      running: other(clock.running),
      delays: clock.delays.toReversed(),
      reserves: clock.reserves.toReversed(),
    },
  };
}

/** @param {{player?: number, dice?: number[]}} action @param {View} view */
export function actionAtTable({ player, dice, ...action }, { sequence, turned }) {
  return {
    ...action,
    sequence,
    player: turned && player !== undefined ? 1 - player : player,
    dice: dice && inSeatOrder(dice, turned),
  };
}
