// Says what a ranked play's notation and figures mean, with that play as the example.

import { html } from "../../ui/dom.js";
import { spokenSteps } from "../../ui/match-text.js";
import { decimal, signed, t } from "../../ui/text.js";
import { openDialog } from "../../ui/widgets.js";
import { withTerms } from "../glossary.js";
import { chancesText, lossOf, marsCounts } from "./ranked-label.js";

/** @import { Away } from "./ranked-label.js" */

/** @param {string} shown @param {Optional<string>[]} sentences */
const entryOf = (shown, ...sentences) => [
  html("dt", {}, shown),
  html("dd", {}, ...withTerms(sentences.filter(Boolean).join(" "))),
];

/**
 * @param {RankedPlay} entry @param {RankedPlay[]} plays the best first @param {Away} away
 * @param {string} [why] all the reasons, of which a list may have room for only one
 */
export function explainFigures(entry, [best, second], away, why) {
  const play = entry.play || t("turn.no_play");
  const [win, mars] = [entry.win, entry.win_mars].map((chance) => Math.round(100 * chance));
  const worse = entry === best ? second : entry;
  const loss = worse && lossOf(worse, best);
  const entries = [
    entry.steps.length > 0 &&
      entryOf(
        play,
        t("hint.explain.play", { steps: spokenSteps(entry.steps) }),
        play.includes("*") && t("hint.explain.hit"),
        play.includes("(") && t("hint.explain.repeat"),
      ),
    entryOf(
      chancesText(entry, away),
      t("hint.explain.win", { play, win }),
      marsCounts(away, 0) && t("hint.explain.mars", { mars }),
    ),
    worse &&
      entryOf(
        signed(-loss),
        t("hint.explain.loss", {
          play: worse.play,
          points: decimal(100 * loss, loss < 0.1 ? 1 : 0),
        }),
      ),
    why && entryOf(t("hint.explain.why"), why),
  ];
  openDialog(
    t("hint.explain"),
    html("dl", { class: "figures-key" }, ...entries.flat()),
    html("a", { href: "#/course/reading" }, t("hint.explain.lesson")),
  );
}
