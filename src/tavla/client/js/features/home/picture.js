// The board on the first screen. What she may go on with lies on top of it, since that is known
// only after the screen is shown, and must not push Play from under her finger.

import { createBoard } from "../../components/create-board.js";
import { matchTitle } from "../../components/matches/match-list.js";
import { nextLevelOffer } from "../../components/matches/next-level.js";
import { summaryForYou } from "../../model/perspective.js";
import { START, sidesOf } from "../../model/position.js";
import { retry } from "../../model/retry.js";
import { marked } from "../../ui/bot-mark.js";
import { fillIfChanged, html } from "../../ui/dom.js";
import { settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button, icon, linkRow } from "../../ui/widgets.js";
import { chosenOpponent } from "./chosen-setup.js";

/** @param {Summary} match */
function resumeLink({ id, score, setup }) {
  const lead = html("b", {}, score.join("–"));
  const link = linkRow(
    `#/table/${id}`,
    lead,
    t("home.resume"),
    html("small", {}, marked(matchTitle(setup), setup.seats[1].bot)),
  );
  link.append(icon("next"));
  return link;
}

/** @param {NonNullable<ReturnType<typeof nextLevelOffer>>} offer */
const offerParts = ({ text, answers: [decline, take] }) => [
  html("p", {}, text),
  button(decline.label, decline.run),
  button(take.label, take.run, "primary"),
];

/** @param {AbortSignal} signal @param {Host} host @param {() => void} play */
export function picture(signal, host, play) {
  const board = createBoard(signal, { description: t("board.start") });
  board.set({ sides: sidesOf(START, START), dice: { player: 0, faces: [6, 5], name: "şeş beş" } });
  const [next, last] = ["next-level", "last-match"].map((kind) => html("div", { class: kind }));
  /** @type {Ladder | undefined} */
  let ladder;
  function drawOffer() {
    const offer = chosenOpponent() === "computer" && nextLevelOffer(ladder, settings.level, play);
    fillIfChanged(next, offer && [offer, ladder], () => (offer ? offerParts(offer) : []));
  }
  addEventListener("settings", drawOffer, { signal });
  /** Call it whenever her matches have changed. @param {Schemas["SummaryView"]} [unfinished] the latest */
  async function update(unfinished) {
    fillIfChanged(last, unfinished, () => [unfinished && resumeLink(summaryForYou(unfinished))]);
    ladder = await retry(() => host.ladder(signal), signal); // the lists report a failure
    drawOffer();
  }
  return { element: html("div", { class: "picture" }, board.element, next, last), update };
}
