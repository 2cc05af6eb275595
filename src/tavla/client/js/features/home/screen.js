// The first screen: one click to play, the options under it, and the matches so far.

import { createBoard } from "../../components/create-board.js";
import { masthead } from "../../components/masthead.js";
import { START, sidesOf } from "../../model/position.js";
import { refusalOf, request } from "../../net/http.js";
import { fill, html } from "../../ui/dom.js";
import { refusalText, t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";
import { matchHistory } from "./match-history.js";
import { chosenSetup, matchOptions } from "./match-options.js";

/** @returns {AppScreen} */
export function homeScreen() {
  const problem = html("div", { class: "notice", role: "alert" });
  /** @param {unknown} error */
  const report = (error) => fill(problem, html("p", {}, refusalText(refusalOf(error))));
  const start = async () => {
    play.disabled = true;
    try {
      const { id } = await request("POST /api/v1/tables", { body: chosenSetup() });
      location.assign(`#/table/${id}`);
    } catch (error) {
      report(error);
      play.disabled = false;
    }
  };
  const play = button(t("action.play"), start, "primary");
  const board = createBoard({ description: t("board.start") });
  board.set({ sides: sidesOf(START, START), dice: { player: 0, faces: [6, 5], name: "şeş beş" } });
  const invitation = html(
    "div",
    { class: "invitation" },
    html("h1", {}, t("home.headline")),
    html("p", {}, t("home.detail"), " ", html("a", { href: "#/learn" }, t("home.learn"))),
    html("div", { class: "card" }, play, problem, ...matchOptions()),
  );
  const main = html(
    "main",
    {},
    html("div", { class: "hero" }, invitation, board.element),
    matchHistory(report),
  );
  return {
    element: html("div", { class: "page home" }, masthead(), main),
    close: () => board.close(),
  };
}
