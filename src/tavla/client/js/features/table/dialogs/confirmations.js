// The actions that give up a game or a match, or remove a confirmed play. Each asks first.

import { OFF } from "../../../model/points.js";
import { goTo } from "../../../ui/address.js";
import { fill, html } from "../../../ui/dom.js";
import { nameOf, writtenPlay } from "../../../ui/match-text.js";
import { t } from "../../../ui/text.js";
import { askFirst, choice, commandList, leadsTo, openDialog } from "../../../ui/widgets.js";
import { isAtStake } from "../display/stakes.js";
import { sameGame } from "./dialogs.js";

/** @import { TableController } from "../controller.js" */

/** @param {View} view @param {number} player */
const canBeMarsed = ({ sides }, player) => sides[player][OFF] === 0;

/** @param {View} view @param {Schemas["TurnView"]} turn @param {number} numbering */
export const turnText = ({ setup }, turn, numbering) =>
  `${nameOf(setup, turn.player)}, ${turn.roll.join("-")}: ${writtenPlay(turn, numbering)}`;

/** With two people at this screen, either may resign. @param {TableController} table @param {View} view */
export function askToResign(table, view) {
  const own = [0, 1].filter((seat) => view.setup.seats[seat].mine);
  let player = own.find((seat) => seat === view.player) ?? own[0];
  const applies = (/** @type {View} */ later) =>
    sameGame(view)(later) && canBeMarsed(later, player) === canBeMarsed(view, player);
  /** @param {string} key @param {number} points */
  const resign = (key, points) => ({
    label: t(key),
    run: () => table.command({ kind: "resign", player, points }, applies),
  });
  const ways = html("div", { class: "commands" });
  /** @param {number} seat */
  const choose = (seat) => {
    player = seat;
    const marsPossible = canBeMarsed(view, player);
    const commands = marsPossible
      ? [resign("resign.offer", 1), resign("resign.mars", 2)]
      : [resign("resign.single", 1)];
    fill(
      ways,
      marsPossible && html("p", {}, t("resign.explanation")),
      commandList([...commands, { label: t("action.cancel"), run: () => {} }]),
    );
  };
  choose(player);
  const who =
    own.length > 1 &&
    choice(t("resign.who"), own, (seat) => nameOf(view.setup, seat), player, choose);
  table.dialogs.keepWhile(openDialog(t("action.resign"), who, ways), applies);
}

/** @param {TableController} table @param {View} view */
export function askToClaim(table, view) {
  const applies = (/** @type {View} */ later) => sameGame(view)(later) && later.claim_in === 0;
  const run = () => table.command({ kind: "claim" }, applies);
  const name = nameOf(view.setup, 1);
  const count = view.phase === "next_game" || canBeMarsed(view, 1) ? 2 : 1;
  const [first, second] = [view.score[0] + count, view.score[1]];
  const outcome = t(first < view.setup.length ? "claim.score" : "claim.match", { first, second });
  const [title, label, text] =
    view.claim === "match"
      ? [t("action.claim_match"), t("claim.take_match"), t("claim.loses_match", { name })]
      : [t("action.claim"), t("claim.take", { count }), `${t("claim.loses", { name })} ${outcome}`];
  table.dialogs.keepWhile(askFirst(title, { label, run }, text), applies);
}

export const askBeforeLeaving = () =>
  askFirst(t("leave.title"), leadsTo(t("leave.confirm"), "#/"), t("leave.stake"));

/** Go to the first screen. If that can cost the match, ask first. @param {TableController} table */
export function askToLeave(table) {
  const view = table.state.latest ?? table.state.shown;
  if (!view || !isAtStake(view) || table.ended) goTo("#/");
  else table.dialogs.keepWhile(askBeforeLeaving(), isAtStake);
}

/** @param {TableController} table @param {View} view @param {Schemas["TurnView"]} turn */
export function askToTakeBack(table, view, turn) {
  const { player } = turn;
  const plays = (/** @type {View} */ { turns }) => turns.filter((one) => one.player === player);
  const applies = (/** @type {View} */ later) =>
    sameGame(view)(later) && plays(later).length === plays(view).length;
  const run = () => table.command({ kind: "take_back", player }, applies);
  const dialog = askFirst(
    t("action.take_back"),
    { label: t("take_back.confirm"), run },
    turnText(view, turn, table.area.board.state.numbering),
    t("take_back.explanation"),
  );
  table.dialogs.keepWhile(dialog, applies);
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
    turnText(view, turn, table.area.board.state.numbering),
    t(view.results[view.game - 1] ? "correct.reopens" : "correct.explanation"),
  );
  table.dialogs.keepWhile(dialog, (later) => later.sequence === view.sequence);
}
