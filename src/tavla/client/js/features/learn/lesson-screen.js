// A lesson, played on the board under the same rules as a match.

import { OFF } from "../../model/points.js";
import { START, sidesOf, xgidOf } from "../../model/position.js";
import { Turn } from "../../model/turn.js";
import { refusalOf, request } from "../../net/http.js";
import { PlayLayout } from "../../play/layout.js";
import { MoveInput } from "../../play/move-input.js";
import { announce, fill, html } from "../../ui/dom.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { sounds } from "../../ui/sound.js";
import { refusalText, t } from "../../ui/text.js";
import { openDialog } from "../../ui/widgets.js";
import { LESSONS } from "./lessons.js";
import { POSITIONS } from "./positions.js";

/** @typedef {import("./lessons.js").Lesson} Lesson */

const STACKS = Object.entries(START)
  .map(([point, count]) => ({ point: Number(point), count }))
  .reverse();

const finishedLessons = () => settings.lessonsDone.split(" ");

/** @param {Lesson} current */
function contents(current) {
  const items = LESSONS.map(({ id }) =>
    html(
      "li",
      {},
      html(
        "a",
        { href: `#/learn/${id}`, "aria-current": id === current.id && "step" },
        t(`lesson.${id}`),
        finishedLessons().includes(id) &&
          html("span", { role: "img", "aria-label": t("learn.finished") }, "✓"),
      ),
    ),
  );
  return html("ol", { class: "contents" }, ...items);
}

export class LessonScreen {
  layout = new PlayLayout("teaching", () => openDialog(t("nav.learn"), contents(this.#lesson)));
  element = this.layout.element;
  #input = new MoveInput(this.layout.board, {
    change: () => {
      this.layout.notify();
      this.#draw();
    },
    refusal: (refusal) => {
      this.#refusals.push(refusal.code ?? "");
      this.layout.notify(refusalText(refusal));
    },
  });
  /** @type {string[]} */
  #refusals = [];
  #rollName = "";
  #stacksPlaced = 0;
  #number = 0;
  #said = "";
  #lesson;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
    this.#begin(0);
  }

  close() {
    this.layout.close();
  }

  get #task() {
    return this.#lesson.tasks[this.#number];
  }

  /** @param {number} number */
  async #begin(number) {
    const { board } = this.layout;
    this.#number = number;
    this.#input.hold(null, true);
    const { position, roll } = this.#task;
    if (!roll) {
      board.set({ input: { tap: (spot) => this.#place(spot) } });
      return this.#drawSetUp();
    }
    const sides = sidesOf(...POSITIONS[position]);
    const situation = { position: xgidOf(sides), roll, hit_and_run: false };
    board.set({ sides, slide: 400 });
    this.#show(false, t(`lesson.${this.#lesson.id}.${number + 1}`));
    try {
      /** @type {TurnView} */
      const { choices, roll_name } = await request("POST", "api/rules/turn", situation);
      this.#rollName = roll_name;
      this.#input.hold(new Turn(situation, sides, 0, choices), false);
      this.#draw();
      board.set({ tumble: true });
    } catch (error) {
      this.layout.notify(refusalText(refusalOf(error)));
    }
  }

  /** @param {number} spot */
  #place(spot) {
    const stack = STACKS[this.#stacksPlaced];
    if (!stack) return;
    const right = spot === stack.point;
    this.layout.notify(right ? "" : t("learn.not_there", stack));
    if (!right) return;
    this.#stacksPlaced++;
    sounds.checker(false, 300);
    this.#drawSetUp();
  }

  #drawSetUp() {
    const placed = Object.fromEntries(
      STACKS.slice(0, this.#stacksPlaced).map(({ point, count }) => [point, count]),
    );
    const stack = STACKS[this.#stacksPlaced];
    this.layout.board.set({
      sides: sidesOf(placed, placed),
      slide: 500,
      targets: stack ? [stack.point] : [],
    });
    this.#show(!stack, stack ? t("lesson.setup.1", stack) : t("lesson.setup.1.done"));
  }

  #draw() {
    const { turn } = this.#input;
    if (!turn) return;
    const key = `lesson.${this.#lesson.id}.${this.#number + 1}`;
    const solved = turn.complete && (this.#task.goal?.(turn.sides, this.#refusals) ?? true);
    if (turn.complete && !solved) this.layout.notify(t("learn.try_again"));
    const name = turn.blocked
      ? t("turn.gele")
      : turn.sides[0][OFF] === 15
        ? "Mars!"
        : this.#rollName;
    this.layout.board.set({ dice: { player: 0, faces: turn.dice, spent: turn.spent, name } });
    this.#show(solved, t(solved && !turn.blocked ? `${key}.done` : key));
  }

  /** @param {boolean} solved @param {string} detail */
  #show(solved, detail) {
    const lesson = this.#lesson;
    const index = LESSONS.indexOf(lesson);
    const lastTask = this.#number === lesson.tasks.length - 1;
    if (solved && lastTask && !finishedLessons().includes(lesson.id)) {
      changeSettings({ lessonsDone: [...finishedLessons(), lesson.id].join(" ") });
    }
    const next = LESSONS[index + 1];
    const onward = () =>
      lastTask
        ? location.assign(next ? `#/learn/${next.id}` : "#/")
        : this.#begin(this.#number + 1);
    const swap = () => this.#input.swapDice();
    fill(this.layout.side, contents(lesson));
    this.layout.show({
      headline: `${index + 1}/${LESSONS.length} · ${t(`lesson.${lesson.id}`)}`,
      detail,
      primary: { label: t(lastTask && !next ? "learn.play" : "learn.next"), run: solved && onward },
      undo: {
        label: t("action.undo"),
        run: !!this.#input.turn?.path.length && (() => this.#input.undo()),
      },
      onDice: swap,
      swap,
    });
    if (detail !== this.#said) announce(detail);
    this.#said = detail;
  }
}
