// The first screen: one click to play, the options under it, and the matches so far.

import { refusalOf } from "../api.js";
import { Board } from "../board/board.js";
import { fill, html, range } from "../dom.js";
import { changeSettings, settings } from "../settings.js";
import { startMatch } from "../table/screen.js";
import { refusalText, t } from "../text.js";
import { button, choice, toggle } from "../widgets.js";
import { masthead } from "./masthead.js";
import { matchHistory } from "./matches.js";
import { START, sidesOf } from "./positions.js";

const MAX_LENGTH = 25;

/** @returns {Setup} */
function chosenSetup() {
  const friend = settings.opponent === "friend";
  return {
    seats: [
      { name: friend ? settings.firstName : "", level: null },
      { name: friend ? settings.secondName : "", level: friend ? null : settings.level },
    ],
    length: settings.length,
    hit_and_run: settings.hitAndRun,
    typed_dice: settings.typedDice,
  };
}

/** @param {string} label @param {"level" | "length"} name @param {number} most @param {(value: number) => string} describe */
function numberSelect(label, name, most, describe) {
  const options = range(1, most).map((value) =>
    html("option", { value, selected: value === settings[name] }, describe(value)),
  );
  const select = html("select", { name }, ...options);
  select.addEventListener("change", () => changeSettings({ [name]: Number(select.value) }));
  return html("label", { class: "field" }, html("span", {}, label), select);
}

/** @param {"firstName" | "secondName"} name @param {number} number */
function nameField(name, number) {
  const input = html("input", { type: "text", name, maxlength: 30, value: settings[name] });
  input.addEventListener("input", () => changeSettings({ [name]: input.value }));
  return html(
    "label",
    { class: "field" },
    html("span", {}, t("player.numbered", { number })),
    input,
  );
}

function options() {
  const fields = html("div", { class: "fields" });
  const drawFields = () =>
    fill(
      fields,
      ...(settings.opponent === "friend"
        ? [nameField("firstName", 1), nameField("secondName", 2)]
        : [
            numberSelect(
              t("setup.level"),
              "level",
              5,
              (level) => `${level} · ${t(`level.${level}`)}`,
            ),
          ]),
      numberSelect(t("setup.length"), "length", MAX_LENGTH, (count) =>
        t("setup.points", { count }),
      ),
    );
  /** @type {[string, string][]} */
  const opponents = [
    ["computer", t("player.computer")],
    ["friend", t("setup.friend")],
  ];
  return [
    choice(t("setup.opponent"), opponents, settings.opponent, (opponent) => {
      changeSettings({ opponent });
      drawFields();
    }),
    drawFields(),
    html(
      "div",
      {},
      toggle(t("setup.hit_and_run"), settings.hitAndRun, (hitAndRun) =>
        changeSettings({ hitAndRun }),
      ),
      toggle(t("setup.typed_dice"), settings.typedDice, (typedDice) =>
        changeSettings({ typedDice }),
      ),
    ),
  ];
}

/** @returns {Page} */
export function homePage() {
  const problem = html("div", { class: "notice", role: "alert" });
  /** @param {unknown} error */
  const report = (error) => fill(problem, html("p", {}, refusalText(refusalOf(error))));
  const start = async () => {
    play.disabled = true;
    await startMatch(chosenSetup()).catch((error) => {
      report(error);
      play.disabled = false;
    });
  };
  const play = button(t("action.play"), start, "primary");
  const board = new Board(t("board.start"));
  board.showSides(sidesOf(START, START));
  board.showDice({ player: 0, faces: [6, 5], name: "şeş beş" });
  const invitation = html(
    "div",
    { class: "invitation" },
    html("h1", {}, t("home.headline")),
    html("p", {}, t("home.detail"), " ", html("a", { href: "#/learn" }, t("home.learn"))),
    html("div", { class: "card" }, play, problem, ...options()),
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
