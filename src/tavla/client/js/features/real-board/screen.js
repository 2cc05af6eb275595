// At my board: what the phone can do beside a real board.

import { boardWayChoice } from "../../components/page/board-way.js";
import { page } from "../../components/page/page.js";
import { goTo } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, card, isDialogOpen } from "../../ui/widgets.js";
import { AskScreen } from "./ask-screen.js";
import { BLANK } from "./entry.js";
import { keepEntry, keptEntry, keptSheet } from "./kept.js";
import { scoreScreen } from "./score-screen.js";
import { standingText } from "./sheet.js";

/** @param {AbortSignal} signal @param {Host} host @param {string} [part] @returns {AppScreen} */
export function realBoardScreen(signal, host, part) {
  if (part === "score") return scoreScreen(signal);
  if (part === "ask") return new AskScreen(signal, host);
  const cards = [askCard(), scoreCard(), wayCard(signal)];
  return page("board-hub", html("main", {}, html("h1", {}, t("home.board")), ...cards));
}

/** It follows the settings' dialog, which has the same choice. @param {AbortSignal} signal */
function wayCard(signal) {
  const element = card("way", t("way.title"), boardWayChoice());
  const redraw = () => isDialogOpen() && element.lastElementChild?.replaceWith(boardWayChoice());
  addEventListener("settings", redraw, { signal });
  return element;
}

/** @param {Child[]} buttons */
const actions = (...buttons) => html("div", { class: "actions" }, ...buttons);

function askCard() {
  const goOn = () => goTo("#/board/ask");
  function begin() {
    const entry = keptEntry();
    entry.change(BLANK);
    keepEntry(entry);
    goOn();
  }
  const isBegun = keptEntry().now.sides.flat().some(Boolean);
  return card(
    "",
    false,
    actions(button(t("ask.title"), begin, "primary"), isBegun && button(t("ask.resume"), goOn)),
    t("ask.detail"),
  );
}

function scoreCard() {
  const sheet = keptSheet();
  const open = button(t("score.title"), () => goTo("#/board/score"), "primary");
  return card("", false, actions(open), sheet ? standingText(sheet) : t("score.detail"));
}
