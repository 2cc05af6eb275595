// The first screen: one click to play, the options under it, and the matches so far.

import { createBoard } from "../../components/create-board.js";
import { masthead } from "../../components/masthead.js";
import { Notice } from "../../components/notice.js";
import { startMatch } from "../../components/start-match.js";
import { START, sidesOf } from "../../model/position.js";
import { refusalOf } from "../../net/http.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";
import { matchHistory } from "./match-history.js";
import { chosenSetup, matchOptions } from "./match-options.js";

/** @returns {AppScreen} */
export function homeScreen() {
  const notice = new Notice();
  const start = () =>
    startMatch(chosenSetup(), board.signal).catch((error) => notice.report(refusalOf(error)));
  const play = button(t("action.play"), start, "primary");
  const board = createBoard({ description: t("board.start") });
  board.set({ sides: sidesOf(START, START), dice: { player: 0, faces: [6, 5], name: "şeş beş" } });
  const invitation = html(
    "div",
    { class: "invitation" },
    html("h1", {}, t("home.headline")),
    html("p", {}, t("home.detail"), " ", html("a", { href: "#/learn" }, t("home.learn"))),
    html("div", { class: "card" }, play, notice.element, ...matchOptions()),
  );
  const main = html(
    "main",
    {},
    html("div", { class: "hero" }, invitation, board.element),
    matchHistory(board.signal),
  );
  return {
    element: html("div", { class: "page home" }, masthead(), main),
    close: () => board.close(),
  };
}
