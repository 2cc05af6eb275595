// Going on from the question at a table with real dice: its position, its roll and its score.

import { colourName } from "../../components/colour-chip.js";
import { mayLeaveForAnother } from "../../components/matches/running-clocks.js";
import { goToTable } from "../../components/matches/start-match.js";
import { turnTable } from "../../components/matches/turned-tables.js";
import { lyingToggle } from "../../components/page/board-way.js";
import { Notice } from "../../components/page/notice.js";
import { xgidOf } from "../../model/position.js";
import { OFFLINE, RefusalError, refusalOf } from "../../model/refusal.js";
import { html } from "../../ui/dom.js";
import { settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { aside, button, openDialog, whileOpen } from "../../ui/widgets.js";
import { beginningWith, decisionOf, scoredMatch } from "./question.js";

/** @import { Entry } from "./entry.js" */

/** @param {Entry} entry @param {boolean} isForTwo @returns {Schemas["Setup-Input"]} */
function setupOf(entry, isForTwo) {
  const match = scoredMatch();
  const { sides, hit_and_run } = decisionOf(entry);
  /** @type {Schemas["Seat-Input"][]} */
  const seats = isForTwo
    ? [0, 1].map((side) => ({ name: match?.names[side] || colourName(side) }))
    : [{}, { level: settings.level }];
  return {
    seats: beginningWith(seats, entry.mover),
    length: match?.length ?? settings.length,
    start_score: match?.score.some(Boolean) ? beginningWith(match.score, entry.mover) : null,
    start: xgidOf(sides),
    typed_dice: true,
    hit_and_run,
  };
}

/** Enter a new table's first roll. @param {Session} session @param {Pair} dice @param {AbortSignal} signal */
async function enterRoll(session, dice, signal) {
  try {
    /** @type {TableView} */
    const { sequence } = await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(new RefusalError(OFFLINE)));
      /** @type {Handlers} */
      const handlers = {
        table: ({ table }) => resolve(table),
        fault: ({ error }) => reject(new RefusalError(error)),
      };
      session.open(handlers, () => {});
    });
    await session.send({ kind: "throw", dice, sequence });
  } finally {
    session.close();
  }
}

/** @param {Host} host @param {Entry} entry */
export function openPlayOn(host, entry) {
  const notice = new Notice();
  let isBusy = false;
  /** @param {boolean} isForTwo */
  async function start(isForTwo) {
    if (!(await mayLeaveForAnother())) return;
    const id = await host.createTable(setupOf(entry, isForTwo), signal);
    const { roll } = decisionOf(entry);
    if (isForTwo && entry.mover === 1) turnTable(id);
    // If this fails, the table asks for the roll. Another press here would set up a second one.
    if (roll) await enterRoll(host.session(id), roll, signal).catch(refusalOf);
    if (!signal.aborted) await goToTable(id);
  }
  /** @param {string} label @param {boolean} isForTwo */
  const starter = (label, isForTwo) =>
    button(label, async () => {
      if (isBusy) return;
      isBusy = true;
      await start(isForTwo).catch(notice.catch);
      isBusy = false;
    });
  const computer = { colour: colourName(1), level: t(`level.${settings.level}`) };
  const dialog = openDialog(
    t("ask.play_on"),
    t("ask.play_on_detail"),
    html(
      "div",
      { class: "commands" },
      starter(t("ask.for_two"), true),
      starter(t("ask.against_computer"), false),
    ),
    aside(t("ask.computer_takes", computer)),
    html("div", { class: "ways" }, lyingToggle()),
    notice.element,
  );
  const signal = whileOpen(dialog);
}
