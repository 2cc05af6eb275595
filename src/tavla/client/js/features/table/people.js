// Who sits at a table: the players, what the match did to their ratings, and their tally.

import { me, setMe } from "../../components/players/me.js";
import { offerPush } from "../../components/players/offer-push.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";

/** @import { TableController } from "./controller.js" */

/** All in a view that bears on its people. @param {View} view */
const seatingOf = ({ sent: { you, setup, seats, phase } }) =>
  JSON.stringify([
    you,
    setup.seats,
    seats.map(({ present: _, ...seat }) => seat),
    phase === "over",
  ]);

/**
 * A function that loads a view's people, unless they are the last view's.
 * @param {TableController} table
 */
export function peopleLoader({ seat, state, area, redraw }) {
  const renew = renewal(area.signal);
  let known = "";
  return async (/** @type {View} */ view) => {
    if (known === seatingOf(view)) return;
    known = seatingOf(view);
    if (view.sent.setup.slow && view.sent.you.length && view.sent.phase !== "over")
      offerPush("turn");
    const signal = renew();
    // The session reports a lost connection or a deleted table.
    const people = await retry(() => seat.people(view, signal), signal);
    if (!people) return;
    state.people = people;
    const own = people.players.find((player) => player?.id === me?.id);
    if (own && me && own.experience > me.experience) setMe(own); // her new rating, for other screens
    if (view.phase === "over" && state.blockable) offerPush("match"); // he may ask again
    redraw();
  };
}
