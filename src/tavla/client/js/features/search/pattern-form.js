// Builds a pattern on the board: from conditions that have a name, or from a place and a count.

import { createBoard } from "../../components/create-board.js";
import { isSameCondition, namedConditions } from "../../model/board-patterns.js";
import { BAR, OFF } from "../../model/points.js";
import { CHECKERS } from "../../model/position.js";
import { range } from "../../model/range.js";
import { MOST_CONDITIONS } from "../../model/search-address.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, button, choice, dropdown, openDialog, whileOpen } from "../../ui/widgets.js";
import { pillRow } from "./controls.js";
import { conditionWords } from "./words.js";

/** @import { Condition } from "../../model/search-address.js" */
/** @import { Controls } from "./controls.js" */
/** @typedef {Condition["side"]} Side */

const SIDES = /** @type {const} */ (["own", "other"]);
const BOUNDS = /** @type {const} */ (["least", "most", "exactly"]);
const THINGS = /** @type {const} */ (["checkers", "points", "blots"]);

/** @param {Side} side @param {(side: Side) => void} choose */
const sideChoice = (side, choose) =>
  choice(t("pattern.whose"), SIDES, (one) => t(`pattern.${one}`), side, choose);

/** Asks for any condition. @param {Side} side @param {(condition: Condition) => void} add */
function askForCondition(side, add) {
  /** @type {{side: Side, bound: (typeof BOUNDS)[number], number: number, things: Condition["count"], spots: number[]}} */
  const draft = { side, bound: "least", number: 1, things: "checkers", spots: [] };

  /** @returns {Condition | undefined} */
  function condition() {
    const { side, bound, number, things, spots } = draft;
    if (!spots.length) return undefined;
    const apart = { [BAR]: "bar", [OFF]: "off" }[spots[0]];
    return /** @type {Condition} */ ({
      side,
      place: apart ?? [Math.min(...spots), Math.max(...spots)],
      count: apart ? "checkers" : things,
      least: bound === "most" ? 0 : number,
      most: bound === "least" ? CHECKERS : number,
    });
  }

  /** @param {Partial<typeof draft>} change */
  function set(change) {
    const { spots } = Object.assign(draft, change);
    const made = condition();
    board.set({ marked: made ? range(Math.min(...spots), Math.max(...spots)) : [] });
    fill(sentence, made ? conditionWords(made) : t("pattern.no_place"));
    confirm.disabled = !made;
    for (const select of things.querySelectorAll("select"))
      select.disabled = typeof made?.place === "string";
  }

  /** A second point makes a span, and a third begins anew. @param {number} spot */
  function tap(spot) {
    const spots = [...draft.spots, spot];
    const isSpan = spots.length === 2 && spots.every((one) => one !== BAR && one !== OFF);
    set({ spots: isSpan ? spots : [spot] });
  }

  const sentence = html("p", { class: "sentence", role: "status" });
  const things = dropdown(
    t("pattern.what"),
    THINGS,
    (one) => t(`pattern.what.${one}`),
    draft.things,
    (things) => set({ things }),
  );
  const fields = html(
    "div",
    { class: "amount" },
    dropdown(
      t("pattern.bound"),
      BOUNDS,
      (one) => t(`find.${one}`),
      draft.bound,
      (bound) => set({ bound }),
    ),
    dropdown(t("pattern.number"), range(0, CHECKERS), String, 1, (number) => set({ number })),
    things,
  );
  const finish = () => {
    const made = condition();
    dialog.close();
    if (made) add(made);
  };
  const confirm = button(t("pattern.add"), finish, "primary");
  const where = html("div", { class: "where" }, aside(t("pattern.where")));
  const dialog = openDialog(
    t("pattern.another"),
    where,
    sideChoice(side, (side) => set({ side })),
    fields,
    html("footer", {}, sentence, confirm),
  );
  dialog.classList.add("filter", "condition");
  const board = createBoard(whileOpen(dialog), { alwaysNumbered: true, alwaysLying: true });
  board.set({ input: { tap } });
  where.append(board.element);
  set({});
}

/** @param {Controls} controls */
export function patternForm(controls) {
  const pattern = () => controls.filters.pattern ?? [];
  const hasRoom = () => pattern().length < MOST_CONDITIONS;
  /** @param {Condition} condition */
  const others = (condition) => pattern().filter((one) => !isSameCondition(one, condition));
  /** @type {Condition[]} */
  const offered = [];
  const rows = { own: pillRow(), other: pillRow() };

  /** @param {Condition} condition */
  function offer(condition) {
    if (offered.some((one) => isSameCondition(one, condition))) return;
    offered.push(condition);
    const pill = controls.pill(
      conditionWords(condition),
      () => others(condition).length < pattern().length,
      (turnsOn) => ({ pattern: [...others(condition), ...(turnsOn ? [condition] : [])] }),
      hasRoom,
    );
    rows[condition.side].append(pill);
  }
  for (const { condition } of SIDES.flatMap(namedConditions)) offer(condition);
  for (const condition of pattern()) offer(condition);

  /** @type {Side} */
  let side = "own";
  /** @param {Side} chosen */
  function showSide(chosen) {
    side = chosen;
    for (const one of SIDES) rows[one].hidden = one !== side;
  }
  const chooser = html("div", {}, sideChoice(side, showSide));
  showSide(side);

  /** @param {Condition} condition */
  function add(condition) {
    offer(condition);
    controls.change({ pattern: [...others(condition), condition] });
    showSide(condition.side);
    fill(chooser, sideChoice(side, showSide));
    rows[side].lastElementChild?.scrollIntoView({ block: "center" });
  }
  const another = button(`${t("pattern.another")}…`, () => askForCondition(side, add));
  const full = aside();
  controls.follow(() => {
    another.disabled = !hasRoom();
    fill(full, !hasRoom() && t("pattern.full", { count: MOST_CONDITIONS }));
  });
  return [html("div", { class: "pattern-tools" }, chooser, another), rows.own, rows.other, full];
}
