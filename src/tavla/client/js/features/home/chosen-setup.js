// The match that Play starts, as the settings have it, and its terms in one line.

import { chosenTerms } from "../../components/matches/terms.js";
import { onDevice } from "../../model/place.js";
import { clockText } from "../../ui/match-text.js";
import { settings } from "../../ui/settings.js";
import { dotted, t } from "../../ui/text.js";

export const OPPONENTS = onDevice ? ["computer", "friend"] : ["computer", "link", "friend"];

/** A device can share its settings with a club's page, which has more to choose from. */
export const chosenOpponent = () =>
  OPPONENTS.includes(settings.opponent) ? settings.opponent : "computer";

/** @returns {Schemas["Setup-Input"]} */
export function chosenSetup() {
  const { length, hitAndRun, teaching } = settings;
  const opponent = chosenOpponent();
  if (opponent === "link") {
    return { ...chosenTerms(), seats: [{ name: settings.ownName }, { invite: true }], teaching };
  }
  const local = { length, hit_and_run: hitAndRun, typed_dice: settings.typedDice };
  return opponent === "friend"
    ? { ...local, seats: [{ name: settings.firstName }, { name: settings.secondName }] }
    : { ...local, seats: [{}, { level: settings.level }] };
}

/** "Computer, level 2 · to 5 points", and whatever else is not as usual. */
export function chosenText() {
  const { seats, length, clock, slow, hit_and_run, typed_dice, teaching } = chosenSetup();
  const { level } = seats[1];
  return dotted([
    level ? t("home.computer", { level }) : t(`setup.${chosenOpponent()}`),
    t("home.length", { count: length }),
    typed_dice && t("home.real_dice"),
    clock && clockText(clock),
    slow && t("lobby.slow"),
    teaching && t("match.teaching"),
    hit_and_run && t("setup.hit_and_run"),
  ]);
}
