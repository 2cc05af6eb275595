// The way to any player's profile. The ranking has only those who have played a rated match.

import { isStranger } from "../../components/players/me.js";
import { NameSearch } from "../../components/players/name-search.js";
import { goTo } from "../../ui/address.js";
import { t } from "../../ui/text.js";

/** @param {AbortSignal} signal */
export function playerFinder(signal) {
  if (isStranger()) return undefined;
  const chosen = (/** @type {Player} */ { id }) => goTo(`#/player/${id}`);
  return new NameSearch({ label: t("search.find"), signal, chosen }).element;
}
