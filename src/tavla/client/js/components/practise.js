// The ways into a round of practice from the screens that list positions.

import { practising } from "../model/decision.js";
import { practiceLink } from "../model/study-links.js";
import { request } from "../net/backend.js";
import { goTo } from "../ui/address.js";

/**
 * Go on with a deck's round, or begin another if that is over. A refusal is thrown.
 * @param {string} deck @param {string} [back] where its screen leads back to, if not to the deck's own
 */
export async function practiseDeck(deck, back) {
  const [body, from] = [practising(deck), location.hash];
  const { left } = await request("POST /api/practice/round", { body });
  if (!left) await request("POST /api/practice/again", { body });
  if (location.hash === from) goTo(practiceLink(deck, back));
}

/**
 * Practise a search's first results, as a collection without a name. A refusal is thrown.
 * @param {Pick<Schemas["Collecting"], "query" | "limit">} body
 */
export async function practiseResult(body) {
  const from = location.hash;
  const { id } = await request("POST /api/collections", { body });
  if (location.hash === from) await practiseDeck(`collection-${id}`, from);
}
