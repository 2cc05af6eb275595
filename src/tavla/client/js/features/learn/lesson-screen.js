// A lesson, played on the board under the same rules as a match.

import { startMatch } from "../../components/matches/start-match.js";
import { OFF } from "../../model/points.js";
import { START, sidesOf, xgidOf } from "../../model/position.js";
import { PlayArea } from "../../play/play-area.js";
import { announce, html } from "../../ui/dom.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { sounds } from "../../ui/sound.js";
import { t } from "../../ui/text.js";
import { openDialog } from "../../ui/widgets.js";
import { LESSONS } from "./lessons.js";
import { POSITIONS } from "./positions.js";

/** @import { BoardConfig } from "../../board/state.js" */
/** @import { Lesson } from "./lessons.js" */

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
  /**
   * The codes of the refusals so far, since a task may ask the player to try something forbidden.
   * @type {string[]}
   */
  #refusals = [];
  #rollName = "";
  #stacksPlaced = 0;
  #taskIndex = 0;
  #announced = "";
  #host;
  #area;
  #lesson;

  /**
   * @param {AbortSignal} signal @param {Host} host
   * @param {Lesson} lesson @param {LessonScreen} [before] a closed screen to go on from
   */
  constructor(signal, host, lesson, before) {
    this.#host = host;
    this.#area = new PlayArea({
      signal,
      kind: "teaching",
      analyst: host.analyst,
      alwaysNumbered: true,
      openMenu: () => openDialog(t("nav.learn"), contents(lesson)),
      redraw: () => this.#draw(),
      onRefusal: (refusal) => {
        this.#refusals.push(refusal.code ?? "");
        this.#draw();
        this.#area.report(refusal);
      },
    });
    this.element = this.#area.element;
    this.#lesson = lesson;
    if (before) this.#resume(before);
    else this.#begin(0);
  }

  /** @param {AbortSignal} signal */
  reopen(signal) {
    return new LessonScreen(signal, this.#host, this.#lesson, this);
  }

  /** @param {LessonScreen} before */
  #resume(before) {
    const { turn } = before.#area;
    this.#refusals = before.#refusals;
    this.#rollName = before.#rollName;
    this.#stacksPlaced = before.#stacksPlaced;
    this.#taskIndex = before.#taskIndex;
    if (turn) this.#area.resumeTurn(turn);
    else this.#begin(this.#taskIndex);
  }

  get #task() {
    return this.#lesson.tasks[this.#taskIndex];
  }

  /** @param {number} taskIndex */
  #begin(taskIndex) {
    const { board } = this.#area;
    this.#taskIndex = taskIndex;
    const { position, roll } = this.#task;
    if (!roll) {
      board.set({ input: { tap: (spot) => this.#placeStack(spot) } });
      return this.#draw();
    }
    const sides = sidesOf(...POSITIONS[position]);
    const situation = { position: xgidOf(sides), roll, hit_and_run: false };
    this.#area.loadTurn(sides, situation, ({ roll_name }) => {
      this.#rollName = roll_name;
      board.set({ tumble: true });
    });
  }

  /** @param {number} spot */
  #placeStack(spot) {
    const stack = STACKS[this.#stacksPlaced];
    if (!stack) return;
    const right = spot === stack.point;
    this.#area.notify(right ? "" : t("learn.not_there", stack));
    if (!right) return;
    this.#stacksPlaced++;
    sounds.checker(false, 300);
    this.#draw();
  }

  #draw() {
    if (this.#task.roll) this.#drawTurn();
    else this.#drawSetUp();
  }

  #drawSetUp() {
    const placed = Object.fromEntries(
      STACKS.slice(0, this.#stacksPlaced).map(({ point, count }) => [point, count]),
    );
    const stack = STACKS[this.#stacksPlaced];
    this.#show(!stack, stack ? t("lesson.setup.1", stack) : t("lesson.setup.1.done"), {
      sides: sidesOf(placed, placed),
      slide: 500,
      targets: stack ? [stack.point] : [],
    });
  }

  #drawTurn() {
    const { turn, dice } = this.#area;
    const key = `lesson.${this.#lesson.id}.${this.#taskIndex + 1}`;
    if (!turn || !dice) return this.#show(false, t(key));
    const { goal, refusal } = this.#task;
    const reached = turn.complete && (goal?.(turn.sides) ?? true);
    const solved = reached && (!refusal || this.#refusals.includes(refusal));
    if (turn.complete && !solved)
      this.#area.notify(t(reached ? `${key}.first` : "learn.try_again"));
    const won = turn.sides[0][OFF] === 15;
    const name = turn.blocked ? t("turn.gele") : won ? "Mars!" : this.#rollName;
    this.#show(solved, t(solved && !turn.blocked ? `${key}.done` : key), {
      dice: { ...dice, name },
    });
  }

  #play() {
    const { level, length } = settings;
    const area = this.#area;
    area.attempt(() => startMatch(this.#host, { seats: [{}, { level }], length }, area.signal));
  }

  /** @param {boolean} solved @param {string} detail @param {BoardConfig} [board] */
  #show(solved, detail, board) {
    const lesson = this.#lesson;
    const index = LESSONS.indexOf(lesson);
    const lastTask = this.#taskIndex === lesson.tasks.length - 1;
    if (solved && lastTask && !finishedLessons().includes(lesson.id)) {
      changeSettings({ lessonsDone: [...finishedLessons(), lesson.id].join(" ") });
    }
    const next = LESSONS[index + 1];
    const onward = () => {
      if (!lastTask) this.#begin(this.#taskIndex + 1);
      else if (next) location.assign(`#/learn/${next.id}`);
      else this.#play();
    };
    const swap = () => this.#area.input.swapDice();
    const prompt = {
      headline: `${index + 1}/${LESSONS.length} · ${t(`lesson.${lesson.id}`)}`,
      detail,
      primary: {
        label: t(lastTask && !next ? "learn.play" : "learn.next"),
        run: solved && !this.#area.pending && onward,
      },
      undo: this.#area.undoCommand,
      onDice: swap,
      swap,
    };
    this.#area.show({ prompt, side: [contents(lesson)], board });
    if (detail !== this.#announced) announce(detail);
    this.#announced = detail;
  }
}
