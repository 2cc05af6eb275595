// The dialog about a match's dice: this browser's check, and each player's figures.

import { me } from "../../../components/players/me.js";
import { inSeatOrder } from "../../../model/perspective.js";
import { range } from "../../../model/range.js";
import { request, urlOf } from "../../../net/http.js";
import { checkDice } from "../../../proof/dice-check.js";
import { recordedHashes } from "../../../proof/dice-record.js";
import { lacksKey } from "../../../proof/own-chain.js";
import { html } from "../../../ui/dom.js";
import { about, nameOf } from "../../../ui/match-text.js";
import { t } from "../../../ui/text.js";
import { openDialog } from "../../../ui/widgets.js";

const LISTED_GAPS = 6;

/** @param {Schemas["FigureView"]} figure */
function cell({ found, expected, deviation }) {
  const usual = deviation ? `${Math.round(expected)} ± ${Math.round(2 * deviation)}` : "";
  return html("td", {}, html("b", {}, `${found}`), " ", html("small", {}, usual));
}

/** @param {View} view @param {Schemas["DiceView"]} dice */
function figureTable({ setup, turned }, { statistics }) {
  const labels = [
    ...["rolls", "doubles", "pips", "entries"].map((name) => [name, t(`dice.${name}`)]),
    ...range(1, 6).map((face) => [`${face}`, t("dice.face", { face })]),
  ];
  const heads = [0, 1].map((player) => html("th", { scope: "col" }, nameOf(setup, player)));
  const rows = labels.map(([name, label]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      ...inSeatOrder(statistics, turned).map((figures) => cell(figures[name])),
    ),
  );
  return html(
    "table",
    { class: "figures" },
    html("thead", {}, html("tr", {}, html("td"), ...heads)),
    html("tbody", {}, ...rows),
  );
}

/**
 * @param {View} view @param {Schemas["DiceView"]} dice
 * @param {import("../../../proof/dice-check.js").Gap[]} gaps
 */
function gapList({ setup, turned }, { throws, games }, gaps) {
  const items = gaps.slice(0, LISTED_GAPS).map(({ number, seat }) => {
    const game = games[number];
    const where = t("dice.throw", {
      game,
      number: number - games.indexOf(game) + 1,
      dice: throws[number].join("-"),
    });
    const why =
      seat === null ? t("dice.early") : about("dice.keyless", setup, turned ? 1 - seat : seat);
    return html("li", {}, `${where}: ${why}`);
  });
  const title = html("strong", {}, t("dice.gaps", { count: gaps.length }));
  return html(
    "div",
    { class: "verdict failed gaps" },
    title,
    html("ul", {}, ...items, gaps.length > LISTED_GAPS && html("li", {}, "…")),
    html("p", { class: "aside" }, t("dice.gap_detail")),
  );
}

/** @param {View} view */
export async function openDiceReport(view) {
  const path = { table_id: view.id };
  const dice = await request("GET /api/v1/tables/{table_id}/dice", { path });
  const { verdict, gaps, ...counts } = checkDice(view, dice);
  const key = verdict === "pending" && view.chains ? "checking" : verdict;
  const hashes = recordedHashes(view).map((hash) => html("code", {}, hash));
  const href = urlOf("GET /api/v1/tables/{table_id}/record", { path });
  const download = `tavla-${view.id.slice(0, 8)}.json`;
  openDialog(
    t("dice.title"),
    html("p", { class: `verdict ${verdict}` }, t(`dice.${key}`, counts)),
    gaps.length > 0 && gapList(view, dice, gaps),
    !gaps.length && view.chains?.seats.some(Boolean) && html("p", {}, t("dice.chained")),
    lacksKey(view) && html("p", {}, t(me ? "dice.type_key" : "dice.get_key")),
    figureTable(view, dice),
    html("p", { class: "aside" }, t("dice.explanation")),
    view.proof &&
      html("p", { class: "aside hashes" }, t("dice.hash", { count: hashes.length }), ...hashes),
    html("a", { href, download }, t("dice.download")),
  );
}
