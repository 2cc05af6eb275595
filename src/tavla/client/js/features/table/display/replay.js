// Animates and announces what happened between one view and the next.

import { TUMBLE } from "../../../board/dice.js";
import { afterStep } from "../../../model/position.js";
import { announce } from "../../../ui/dom.js";
import { nameOf, spokenSteps } from "../../../ui/match-text.js";
import { sounds } from "../../../ui/sound.js";
import { t } from "../../../ui/text.js";
import { motion, pause } from "../../../ui/timing.js";
import { callRoll } from "../../../ui/voice.js";
import { outcomeText } from "./outcome.js";
import { openingText } from "./prompt.js";

/** @import { Board } from "../../../board/board.js" */

const SLIDE = 400;
const BETWEEN_STEPS = 130;
const READING_DICE = 350;

/** A blocked turn stays up long enough to read, even with animation off. */
export const pauseOnBlockedTurn = () => pause(1300, 600);

/**
 * Animate the throw of a view that is already shown, and pause so that it can be read.
 * @param {Board} board @param {View} view
 */
export async function replayThrow(board, view) {
  const { setup, player, roll } = view;
  if (!setup.typed_dice) {
    board.set({ tumble: true });
    sounds.dice();
  }
  if (view.roll_name) callRoll(view.roll_name);
  announce(
    roll
      ? `${nameOf(setup, player ?? 0)}: ${roll.join("-")}, ${view.roll_name}`
      : openingText(view),
  );
  const computerNext = player !== null && setup.seats[player].level;
  if (computerNext) await pause(TUMBLE + READING_DICE * (roll ? 1 : 3));
  else if (!setup.typed_dice)
    await new Promise((resolve) => setTimeout(resolve, motion(TUMBLE) * 0.7));
}

/**
 * Animate a play that was not made on this screen, from the view before it.
 * @param {Board} board @param {View} before @param {{player: number, steps: Step[]}} play
 */
export async function replayPlay(board, before, { player, steps }) {
  announce(
    `${nameOf(before.setup, player)}: ${spokenSteps(steps, +(player !== board.state.numbering))}`,
  );
  board.set({ sides: before.sides, lastPlay: null, arrows: null });
  if (!steps.length) return pauseOnBlockedTurn();
  for (const step of steps) {
    board.set({ sides: afterStep(board.state.sides, player, step), slide: SLIDE });
    sounds.checker(step.hit, motion(SLIDE));
    await pause(SLIDE + BETWEEN_STEPS);
  }
}

/** Tell screen readers of the events that move nothing. @param {View} view */
export function announceOutcome(view) {
  if (view.phase === "next_game" || view.phase === "over") announce(outcomeText(view).join(" "));
  else if (view.offer) announce(t("offer.made", { name: nameOf(view.setup, view.offer.player) }));
  else if (view.event === "taken_back" && view.you.includes(view.player ?? 0))
    announce(t("turn.taken_back"));
}
