// Asks before she starts another match, or opens one, while a match of hers is at stake.

import {
  atStake,
  clockNews,
  inSight,
  running,
} from "../../../components/matches/running-clocks.js";
import { hasAgreedTo } from "../../../components/matches/start-match.js";
import { isByLink } from "../../../model/setup.js";
import { replaceWith } from "../../../ui/address.js";
import { marked } from "../../../ui/bot-mark.js";
import { html } from "../../../ui/dom.js";
import { nameOf } from "../../../ui/match-text.js";
import { keepNote, readNote } from "../../../ui/storage.js";
import { t } from "../../../ui/text.js";
import { aside, askFirst, whileOpen } from "../../../ui/widgets.js";
import { Clocks } from "../display/clocks.js";
import { stakeOf } from "../display/stakes.js";
import { stays, views } from "../followed.js";

/** @import { TableController } from "../controller.js" */

/** For the server's word on her other matches. Without it she is not held up any longer. */
const PATIENCE_MILLISECONDS = 3000;

const RISKS = { clock: "leave.clock", game: "leave.game", match: "leave.stake" };

/** The tab's note that she wants a match beside another. @param {string} table */
const noteOf = (table) => `tavla.both.${table}`;

const hasAllViews = () => [...inSight.keys()].every((id) => views.has(id));

/** @param {() => unknown} isMet by what is known of her matches */
async function waitUntil(isMet) {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  while (!isMet() && !signal.aborted)
    await new Promise((resolve) => {
      for (const type of ["running", "sight", "view"])
        clockNews.addEventListener(type, resolve, { signal, once: true });
      signal.addEventListener("abort", resolve);
    });
}

/** @param {View[]} matches @returns {Promise<boolean>} */
function ask(matches) {
  const clocks = matches.map(() => new Clocks());
  /** @param {View} view @param {number} n */
  const line = ({ setup }, n) => {
    const name = html("strong", {}, marked(nameOf(setup, 1), setup.seats[1].bot));
    return html("div", {}, name, stakeOf(matches[n]) === "clock" && clocks[n].faces[0]);
  };
  const parts = Object.entries(RISKS).map(([stake, key]) => {
    const lines = matches.flatMap((view, n) => (stakeOf(view) === stake ? line(view, n) : []));
    return lines.length > 0 && html("div", { class: "at-stake" }, ...lines, html("p", {}, t(key)));
  });
  const tick = () => {
    for (const [n, { id }] of matches.entries()) clocks[n].show(views.get(id));
  };
  return new Promise((resolve) => {
    const all = { label: t("leave.play_all", { count: matches.length }), run: () => resolve(true) };
    const signal = whileOpen(askFirst(t("leave.another"), all, ...parts, aside(t("leave.bar"))));
    tick();
    clockNews.addEventListener("view", tick, { signal });
    signal.addEventListener("abort", () => {
      for (const clock of clocks) clock.show(undefined);
      resolve(false);
    });
  });
}

/** The answer to `mayLeaveForAnother`. @param {string | null} [table] */
export async function askAboutAnother(table) {
  await waitUntil(hasAllViews);
  if (table && (atStake.has(table) || readNote(noteOf(table)))) return true;
  const matches = [...atStake].flatMap((id) => views.get(id) ?? []);
  if (!matches.length) return true;
  const isWanted = await ask(matches);
  if (isWanted && table) keepNote(noteOf(table), "yes");
  return isWanted;
}

/**
 * A link leads to a table unasked, also in a new tab. So she is asked there, before she is seated
 * and a game begins, and with a no goes to the match that is at stake.
 * @param {TableController} table @param {View} view its first
 */
export async function askOnArrival(table, view) {
  const { id, you, phase, setup } = view;
  const isChosen = hasAgreedTo(id) || stays().includes(id) || table.state.resumed;
  if (!you.length || phase === "over" || isChosen || stakeOf(view)) return;
  const isKnown = () => (running || !isByLink(setup)) && hasAllViews();
  if (isKnown() && !atStake.size) return;
  table.attention.isUndecided = true;
  await waitUntil(isKnown);
  const isWanted = !table.ended && (await askAboutAnother(id));
  if (table.ended) return;
  const other = [...atStake].find((one) => one !== id);
  if (!isWanted && other) return replaceWith(`#/table/${other}`);
  table.attention.decide();
}
