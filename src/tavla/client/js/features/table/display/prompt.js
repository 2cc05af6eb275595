// What the status line says and the buttons do, at each moment of a match.

import { me, signInAddress } from "../../../components/players/me.js";
import { BAR } from "../../../model/points.js";
import { allowsHelp, isByLink, isYou } from "../../../model/setup.js";
import { reviewLink } from "../../../model/study-links.js";
import { lacksKey } from "../../../proof/own-chain.js";
import { goTo } from "../../../ui/address.js";
import { about, nameOf } from "../../../ui/match-text.js";
import { settings } from "../../../ui/settings.js";
import { refusalText, t } from "../../../ui/text.js";
import { leadsTo } from "../../../ui/widgets.js";
import { correctDice, turnText } from "../dialogs/confirmations.js";
import { openDiceReport } from "../dialogs/dice-report.js";
import { waitingPrompt } from "../dialogs/seat-dialogs.js";
import { bannerParts } from "./celebration.js";
import { lastPlayNote, outcomeText } from "./outcome.js";

/** @import { TableController } from "../controller.js" */
/** @import { Prompt } from "../../../play/layout.js" */
/** @import { Turn } from "../../../model/turn.js" */

/** The opening throw, until the first play is made. @param {View} view */
export const lastOpeningThrow = ({ game, turns, opening_throws }) =>
  game === 1 && !turns.length ? opening_throws.at(-1) : undefined;

/** @param {View} view */
export function openingText({ setup, opening_throws }) {
  const [first_die, second_die] = opening_throws.at(-1) ?? [];
  return t("opening.thrown", {
    first: nameOf(setup, 0),
    second: nameOf(setup, 1),
    first_die,
    second_die,
  });
}

/** That the clock waits for an opponent who is away, if it does. @param {View} view */
const clockNote = ({ clock, seats }) =>
  clock?.started === false && !seats[1].present ? t("clock.waits") : undefined;

/** Why nothing can be played. @param {Sides} sides @param {number} player */
const blockedText = (sides, player) =>
  t(sides[player][BAR] ? "turn.cannot_enter" : "turn.cannot_move");

/**
 * The player whose link a game's first throw is waiting for, other than the one who throws.
 * @param {View} view
 */
function lateLink({ chains, phase, player, awaited, you }) {
  if (phase === "roll") return awaited === player ? null : awaited;
  return [1, 0].find((seat) => !you.includes(seat) && chains?.seats[seat]?.due) ?? null;
}

/** With real dice it could never be pressed. @param {View} view @param {Command["run"]} [run] */
const rollButton = ({ setup }, key = "action.roll", run) =>
  setup.typed_dice ? { caption: t("turn.real_dice") } : { primary: { label: t(key), run } };

/** @param {TableController} table @param {View} view @returns {Prompt} */
function throwPrompt(table, view) {
  const { setup, player, phase } = view;
  const opening = phase === "opening";
  const thrownOnce = lastOpeningThrow(view);
  const late = lateLink(view);
  const yours = view.you.includes(player ?? 0) && late === null;
  const run = yours && !setup.typed_dice && (() => table.send({ kind: "throw" }));
  const turn =
    player === null ? "" : about(thrownOnce ? "opening.starts" : "turn.roll", setup, player);
  const last = view.turns.at(-1);
  const usual = opening
    ? t("opening.detail")
    : last && turnText(view, last, table.area.board.state.numbering);
  const prompt = {
    headline: turn || t(thrownOnce ? "opening.tie" : "opening.headline"),
    detail: clockNote(view) ?? (thrownOnce ? openingText(view) : usual),
    ...rollButton(view, opening ? "action.throw" : "action.roll", run),
    onDice: run,
  };
  return late === null || table.busy ? prompt : { ...prompt, ...linkPrompt(table, view, late) };
}

/** @param {TableController} table @param {View} view @param {number} late @returns {Partial<Prompt>} */
function linkPrompt(table, view, late) {
  const { setup, phase, seats } = view;
  const { mine } = setup.seats[late];
  if (lacksKey(view.sent) && (mine || phase === "opening")) {
    const primary = { label: t("account.go_on"), run: () => table.send({ kind: "link" }) };
    return { headline: t("dice.your_go"), detail: t("dice.waiting"), primary };
  }
  if (mine) return {};
  const name = nameOf(setup, late);
  if (seats[late].gone) return { headline: t("invite.declined", { name }), detail: "" };
  const waiting = t("invite.waiting_for", { name });
  // With her at the table it mostly takes a moment, for which the headline should not change.
  return seats[late].present
    ? { detail: waiting }
    : { headline: waiting, detail: t("dice.waiting") };
}

/**
 * @param {TableController} table @param {View} view @param {Turn} turn @param {string} headline
 * @returns {Prompt}
 */
function playPrompt(table, view, turn, headline) {
  const { input, hints, undoCommand } = table.area;
  if (turn.blocked) {
    const run = () => table.confirm();
    const detail = `${headline}. ${blockedText(turn.start, turn.player)}`;
    return {
      headline: t("turn.gele"),
      detail,
      primary: { label: t("action.pass"), run },
      onDice: run,
    };
  }
  if (hints.objection) {
    return {
      headline,
      primary: { label: t("tutor.try_again"), run: () => hints.dismiss() },
      aid: { label: t("tutor.more"), run: () => hints.showMore() },
    };
  }
  const confirm = turn.complete && (() => table.confirm());
  const swap = !turn.path.length && (() => input.swapDice());
  const hinted = hints.chosen;
  const unasked = settings.noConfirm && (!turn.complete || table.confirming || table.busy);
  const complete = unasked ? "turn.last_step" : "turn.confirm";
  return {
    headline,
    detail: t(turn.complete ? complete : turn.sides[turn.player][BAR] ? "turn.enter" : "turn.move"),
    primary: hinted
      ? {
          label: t("hint.play", { play: hinted.play }),
          run: () => input.take(turn.pathOf(hinted.steps) ?? []),
        }
      : unasked
        ? undefined
        : { label: t("action.confirm"), run: confirm },
    caption: t("settings.noConfirm"),
    ...(turn.path.length > 0 && { undo: undoCommand }),
    ...(allowsHelp(view.setup) && {
      aid: { label: t("action.hint"), run: () => table.askHint(view) },
    }),
    onDice: confirm || swap,
    swap,
  };
}

/** @param {TableController} table @param {View} view @returns {Prompt} */
function phasePrompt(table, view) {
  const { setup, phase, offer } = view;
  const waiting = rollButton(view);
  if (phase === "waiting") return waitingPrompt(table, view);
  if (phase === "opening" || phase === "roll") return throwPrompt(table, view);
  if (phase === "play") {
    const name = nameOf(setup, view.player ?? 0);
    const headline = `${view.roll?.join("-")} ${view.roll_name}`;
    const { turn } = table.area;
    const named = view.you.length > 1 ? `${name}: ${headline}` : headline;
    if (turn) return playPrompt(table, view, turn, named);
    return { headline, detail: clockNote(view) ?? t("turn.other", { name }), ...waiting };
  }
  if (offer) {
    const own = isYou(setup, offer.player);
    return {
      headline: t(own ? "offer.waiting" : "offer.made", { name: nameOf(setup, offer.player) }),
      detail: clockNote(view),
      ...(table.area.turn ? { primary: { label: t("action.confirm") } } : waiting),
    };
  }
  const [headline, detail] = outcomeText(view);
  const banner = bannerParts(view, table.state);
  const last = table.attention.missedGame === view.game && view.turns.at(-1);
  if (last) banner.notes.unshift(lastPlayNote(view, last));
  if (phase === "over")
    return { headline, final: true, banner, ...afterMatch(table, view, detail) };
  const primary = { label: t("action.next_game"), run: () => table.nextGame(view) };
  return { headline, detail, primary, final: true, banner };
}

/** @param {TableController} table @param {View} view @param {string} outcome */
function afterMatch(table, view, outcome) {
  const [rematch, check] = [rematchText(view, table.state), table.state.diceCheck];
  const details = [
    rematch || outcome,
    check?.verdict === "verified" && t("dice.checked"),
    !!check?.gaps.length && `(${t("dice.gaps", { count: check.gaps.length })})`,
  ];
  const dice = {
    label: t("action.dice"),
    run: () => table.attempt(() => openDiceReport(table, view)),
  };
  const lobby = leadsTo(t("action.lobby"), "#/lobby");
  const follow = !!view.rematch && (() => goTo(`#/table/${view.rematch}`));
  const ask = !view.seats.some(({ gone }) => gone) && (() => table.rematch());
  const { tournament } = table.state.people ?? {};
  return {
    detail: details.filter(Boolean).join(" "),
    primary: tournament
      ? leadsTo(t("tournament.short"), `#/tournament/${tournament}`)
      : { label: t("action.rematch"), run: view.you.length ? ask : follow },
    ...(!view.setup.typed_dice && { undo: table.state.isBetweenPlayers ? lobby : dice }),
    aid: leadsTo(t("review.title"), reviewLink(view)),
  };
}

/** How the rematch stands, while it is on. @param {View} view @param {TableController["state"]} state */
function rematchText({ setup, you }, { rematch, mayHaveBlocked }) {
  if (!rematch || !isByLink(setup) || rematch.phase === "over") return "";
  if (rematch.seats.some(({ gone }) => gone)) return "";
  if (rematch.phase !== "waiting") return t("rematch.begun");
  if (!you.length) return t("rematch.offered");
  if (rematch.seats[0].ready) return t("rematch.asked");
  return mayHaveBlocked ? "" : t("rematch.waiting");
}

/**
 * The phase's prompt, with the buttons that suit this visitor.
 * @param {TableController} table @param {View} view @param {Command["run"]} clearDie
 * @returns {Prompt}
 */
function visitorPrompt(table, view, clearDie) {
  const thrown = view.roll || view.turns.length || lastOpeningThrow(view);
  const resigned = view.results[view.game - 1]?.resigned;
  const correct =
    clearDie || (!!thrown && !resigned && !view.offer && (() => correctDice(table, view)));
  /** @type {Prompt} */
  const prompt = {
    undo: view.setup.typed_dice
      ? { label: t("action.correct"), run: correct }
      : { label: t("action.undo") },
    ...(allowsHelp(view.setup) && { aid: { label: t("action.hint") } }),
    ...phasePrompt(table, view),
  };
  if (!view.you.length && view.phase !== "waiting" && view.phase !== "over") {
    const { headline, detail, final, banner } = prompt;
    // A link from a chat opens in the chat app's own browser, where a player is a stranger.
    const run = () => goTo(signInAddress());
    const undo = me ? undefined : { label: t("action.my_match"), run };
    return { headline, detail, final, banner, undo, primary: { label: t("action.watching") } };
  }
  if (!table.busy) return prompt;
  const { headline, detail, primary, caption, undo, aid } = prompt;
  return {
    headline,
    detail,
    primary: primary && { label: primary.label },
    caption,
    undo: undo && { label: undo.label },
    aid: aid && { label: aid.label },
  };
}

/**
 * @param {TableController} table @param {View} view
 * @param {Command["run"]} clearDie clears the first of two real dice, while only that is typed in
 * @returns {Prompt}
 */
export function promptFor(table, view, clearDie) {
  const { state, area } = table;
  const names = [0, 1]
    .filter((seat) => view.setup.seats[seat].name)
    .map((seat) => nameOf(view.setup, seat));
  const prompt = { names, ...visitorPrompt(table, view, clearDie) };
  if (state.showingBlockedTurn)
    return {
      ...prompt,
      headline: t("turn.gele"),
      detail: blockedText(view.sides, view.player ?? 0),
    };
  const computerToAct = view.awaited !== null && view.setup.seats[view.awaited].level;
  const needsEngine = computerToAct || (area.pending && area.turn && allowsHelp(view.setup));
  return state.engineLoading && needsEngine ? { ...prompt, detail: t("engine.compiling") } : prompt;
}

/** @param {Refusal} refusal @returns {Prompt} */
export const notFoundPrompt = (refusal) => ({
  headline: refusalText(refusal),
  primary: leadsTo(t("nav.home"), "#/"),
});
