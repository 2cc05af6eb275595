// The offer of the computer's next level, on the first screen and at a match's end. The host says
// whether she is ready for it.

import { changeSettings, settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";

/**
 * An offer that she has answered, either way, comes back only once she has won as often again.
 * @param {Ladder | undefined} ladder @param {number} level the one that she plays at
 * @param {() => unknown} start starts a match, at the level that the settings then have
 * @returns {{text: string, answers: {label: string, run: () => unknown}[]} | undefined}
 */
export function nextLevelOffer(ladder, level, start) {
  const rung = ladder?.rungs.find((one) => one.level === level);
  if (!ladder || !rung?.ready || settings.level > level) return undefined;
  const [answeredAt, wonThen] = settings.levelAnswered.split(" ").map(Number);
  if (answeredAt === level && rung.won < wonThen + ladder.wins) return undefined;
  const levelAnswered = `${level} ${rung.won}`;
  const next = { level: level + 1, name: t(`level.${level + 1}`) };
  const take = () => {
    changeSettings({ levelAnswered, opponent: "computer", level: next.level });
    return start();
  };
  const won = rung.recent.filter(Boolean).length;
  return {
    text: t("next_level.offer", { won, played: rung.recent.length, ...next }),
    answers: [
      { label: t("next_level.decline"), run: () => changeSettings({ levelAnswered }) },
      { label: t("next_level.take", next), run: take },
    ],
  };
}
