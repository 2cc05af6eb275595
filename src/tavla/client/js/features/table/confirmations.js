// The actions that give up a game or remove a confirmed play. Each asks first.

import { OFF } from "../../model/points.js";
import { isYou } from "../../model/setup.js";
import { html } from "../../ui/dom.js";
import { nameOf, writtenPlay } from "../../ui/match-text.js";
import { t } from "../../ui/text.js";
import { askFirst, commandList, openDialog } from "../../ui/widgets.js";
import { sameGame } from "./dialogs.js";

/** @import { TableController } from "./controller.js" */

/** @param {View} view @param {number} player */
const canBeMarsed = ({ sides }, player) => sides[player][OFF] === 0;

/** @param {View} view @param {Schemas["TurnView"]} turn @param {number} numbering */
export const turnText = ({ setup }, turn, numbering) =>
  `${nameOf(setup, turn.player)}, ${turn.roll.join("-")}: ${writtenPlay(turn, numbering)}`;

/** @param {TableController} table @param {View} view @param {number} player */
export function askToResign(table, view, player) {
  const marsPossible = canBeMarsed(view, player);
  /** @param {number} points */
  const resign = (points) => () => table.send({ kind: "resign", player, points });
  const commands = marsPossible
    ? [
        { label: t("resign.offer"), run: resign(1) },
        { label: t("resign.mars"), run: resign(2) },
      ]
    : [{ label: t("resign.single"), run: resign(1) }];
  const title = isYou(view.setup, player)
    ? t("action.resign")
    : `${nameOf(view.setup, player)}: ${t("action.resign")}`;
  const dialog = openDialog(
    title,
    marsPossible && html("p", {}, t("resign.explanation")),
    commandList([...commands, { label: t("action.cancel"), run: () => {} }]),
  );
  table.dialogs.keepWhile(
    dialog,
    (later) => sameGame(view)(later) && canBeMarsed(later, player) === marsPossible,
  );
}

/** @param {TableController} table @param {View} view */
export function askToClaim(table, view) {
  const count = view.phase === "next_game" || canBeMarsed(view, 1) ? 2 : 1;
  const [first, second] = [view.score[0] + count, view.score[1]];
  const outcome = t(first < view.setup.length ? "claim.score" : "claim.match", { first, second });
  const dialog = askFirst(
    t("action.claim"),
    { label: t("claim.take", { count }), run: () => table.send({ kind: "claim" }) },
    html("p", {}, `${t("claim.loses", { name: nameOf(view.setup, 1) })} ${outcome}`),
  );
  table.dialogs.keepWhile(dialog, (later) => sameGame(view)(later) && later.claim_in === 0);
}

/** @param {TableController} table @param {View} view @param {Schemas["TurnView"]} turn */
export function askToTakeBack(table, view, turn) {
  const { player } = turn;
  const dialog = askFirst(
    t("action.take_back"),
    { label: t("take_back.confirm"), run: () => table.send({ kind: "take_back", player }) },
    html("p", {}, turnText(view, turn, table.area.board.state.numbering)),
    html("p", {}, t("take_back.explanation")),
  );
  table.dialogs.keepWhile(dialog, sameGame(view));
}

/**
 * Withdraw the last typed-in throw. Only one that has been played needs asking.
 * @param {TableController} table @param {View} view
 */
export function correctDice(table, view) {
  const run = () => table.send({ kind: "correct_dice" });
  const turn = view.turns.at(-1);
  if (view.roll || !turn) return void run();
  const dialog = askFirst(
    t("action.correct"),
    { label: t("correct.confirm"), run },
    html("p", {}, turnText(view, turn, table.area.board.state.numbering)),
    html("p", {}, t(view.results[view.game - 1] ? "correct.reopens" : "correct.explanation")),
  );
  table.dialogs.keepWhile(dialog, (later) => later.sequence === view.sequence);
}
