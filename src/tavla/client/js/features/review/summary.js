// A review's notes on the file, and its table of each player's totals.

import { chip } from "../../components/colour-chip.js";
import { openExport } from "../../components/export-dialog.js";
import { html } from "../../ui/dom.js";
import { decimal, refusalText, signed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { button, iconButton, openDialog } from "../../ui/widgets.js";
import { openFile, SIGNS } from "./state.js";

/** @import { Review } from "./state.js" */

const MARKS = /** @type {Mark[]} */ (Object.keys(SIGNS));

/** @param {Schemas["ProblemView"]} problem */
const problemText = ({ line, game, text, error }) =>
  t(line ? "review.problem" : "review.problem_in_game", {
    line,
    game,
    reason: (text && `“${printable(text)}”: `) + refusalText(error),
  });

/** @param {Review} review */
export function notes(review) {
  const { source, problems } = review;
  const name = typeof source === "string" ? "" : `${printable(source.file.name)}, `;
  const western =
    review.western &&
    typeof source !== "string" &&
    html(
      "div",
      { class: "verdict" },
      html("p", {}, t("review.western")),
      button(t("import.is_tavla"), () => openFile({ file: source.file, tavla: true })),
      iconButton("close", t("action.close"), () => {
        review.western = false;
        if (western) western.remove();
      }),
    );
  const faults = problems.map((problem) => html("li", {}, name + problemText(problem)));
  return html(
    "div",
    { class: "notes" },
    western,
    faults.length > 0 && html("ul", { class: "verdict failed", tabindex: 0 }, ...faults),
  );
}

/** @param {Review} review @param {(player: number) => void} viewAs */
export function summary(review, viewAs) {
  const { source } = review;
  const heads = [
    ...["player", "pr", "error_rate", "luck"].map((key) =>
      html("th", { scope: "col" }, t(`review.${key}`)),
    ),
    ...MARKS.map((mark) => html("th", { scope: "col", title: t(`review.${mark}`) }, SIGNS[mark])),
  ];
  const rows = review.players.map(({ pr, error_rate, luck, marks }, player) => {
    const name = review.nameOf(player);
    const mine = player === review.me;
    const sit = html(
      "button",
      {
        title: t("review.side", { name }),
        "aria-pressed": `${mine}`,
        onclick: () => viewAs(player),
      },
      chip(+!mine),
      html("span", {}, name),
    );
    const figures = [
      decimal(pr, 1),
      decimal(error_rate, 1),
      signed(luck, 2),
      ...MARKS.map((mark) => `${marks[mark]}`),
    ];
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, sit),
      ...figures.map((figure) => html("td", {}, figure)),
    );
  });
  const practise = button(
    t("practice.title"),
    () => location.assign(`#/practise/${review.route}`),
    "primary",
  );
  practise.disabled = !review.mistakes.length;
  const about = () =>
    openDialog(
      t("review.about"),
      ...["explanation", "marks", "keys"].map((key) => html("p", {}, t(`review.${key}`))),
    );
  return [
    html(
      "table",
      { class: "figures" },
      html("thead", {}, html("tr", {}, ...heads)),
      html("tbody", {}, ...rows),
    ),
    html(
      "div",
      { class: "row" },
      practise,
      typeof source === "string" && iconButton("save", t("export.title"), () => openExport(source)),
      iconButton("about", t("review.about"), about),
    ),
  ];
}
