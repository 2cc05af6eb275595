// A lesson, played on the board under the same rules as a match.

import { withTerms } from "../../components/glossary.js";
import { contents, rulesHead } from "../../components/lesson-list.js";
import { startFirstMatch } from "../../components/matches/first-match.js";
import { openBoardWay } from "../../components/page/board-way.js";
import { navigation } from "../../components/page/navigation.js";
import { COURSE, courseLink } from "../../model/course.js";
import { BAR } from "../../model/points.js";
import { isAllOff, START, sidesOf, xgidOf } from "../../model/position.js";
import { range } from "../../model/range.js";
import { POSITIONS } from "../../model/teaching-positions.js";
import { PlayArea } from "../../play/play-area.js";
import { goTo } from "../../ui/address.js";
import { announce } from "../../ui/dom.js";
import { markFinished, settings } from "../../ui/settings.js";
import { sounds } from "../../ui/sound.js";
import { t } from "../../ui/text.js";
import { leadsTo, openDialog } from "../../ui/widgets.js";
import { LESSONS } from "./lessons.js";

/** @import { BoardConfig } from "../../board/state.js" */
/** @import { Lesson } from "./lessons.js" */

const STACKS = Object.entries(START)
  .map(([point, count]) => ({ point: Number(point), count }))
  .reverse();
const HOME = range(1, 6);

/** @param {Lesson} current */
const rulesContents = (current) =>
  contents(
    LESSONS.map(({ id }) => rulesHead(id)),
    rulesHead(current.id).href,
  );

/** Where a stack stands, in words that need no numbers on the board. @param {{point: number, count: number}} stack */
function placeOf({ point, count }) {
  const [home, away] = settings.home === "left" ? ["left", "right"] : ["right", "left"];
  const sides = { home: t(`learn.${home}`), away: t(`learn.${away}`) };
  const place = t(`lesson.setup.place.${point}`, sides);
  return t("lesson.setup.2", { point, count, place, opposite: BAR - point });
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
      alwaysLying: lesson.id === "setup", // as a real board does
      openMenu: () => openDialog(t("menu.title"), navigation(), rulesContents(lesson)),
      redraw: () => this.#draw(),
      onRefusal: (refusal) => {
        this.#refusals.push(refusal.code ?? "");
        this.#draw();
        this.#area.report(refusal);
      },
    });
    this.element = this.#area.element;
    this.#lesson = lesson;
    // The set-up's words say left and right.
    addEventListener("settings", () => this.#task.roll || this.#draw(), { signal });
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
    if (!position || !roll) {
      board.set({ input: position ? { tap: (spot) => this.#placeStack(spot) } : null });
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
    else if (this.#task.position) this.#drawSetUp();
    else this.#show(true, t("lesson.setup.1"), { sides: sidesOf({}, {}), marked: HOME });
  }

  #drawSetUp() {
    const placed = Object.fromEntries(
      STACKS.slice(0, this.#stacksPlaced).map(({ point, count }) => [point, count]),
    );
    const stack = STACKS[this.#stacksPlaced];
    this.#show(!stack, stack ? placeOf(stack) : t("lesson.setup.2.done"), {
      sides: sidesOf(placed, placed),
      slide: 500,
      targets: stack ? [stack.point] : [],
      marked: stack ? [] : HOME,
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
    const won = isAllOff(turn.sides[0]);
    const name = turn.blocked ? t("turn.gele") : won ? "Mars!" : this.#rollName;
    this.#show(solved, t(solved && !turn.blocked ? `${key}.done` : key), {
      dice: { ...dice, name },
    });
  }

  get #wayCommand() {
    return this.#task.roll ? undefined : { label: t("way.title"), run: openBoardWay };
  }

  #play() {
    this.#area.attempt(() => startFirstMatch(this.#host, this.#area.signal));
  }

  /** @param {boolean} solved @param {string} detail @param {BoardConfig} [board] */
  #show(solved, detail, board) {
    const lesson = this.#lesson;
    const index = LESSONS.indexOf(lesson);
    const lastTask = this.#taskIndex === lesson.tasks.length - 1;
    if (solved && lastTask) markFinished(lesson.id);
    const next = LESSONS[index + 1];
    const onward = () => {
      if (!lastTask) this.#begin(this.#taskIndex + 1);
      else if (next) goTo(`#/learn/${next.id}`);
      else this.#play();
    };
    const swap = () => this.#area.input.swapDice();
    const leadsOn = solved && lastTask && !next;
    const prompt = {
      headline: `${index + 1}/${LESSONS.length} · ${t(`lesson.${lesson.id}`)}`,
      detail: withTerms(detail),
      primary: {
        label: t(lastTask && !next ? "learn.play" : "learn.next"),
        run: solved && !this.#area.pending && onward,
      },
      undo: this.#task.roll && !leadsOn ? this.#area.undoCommand : undefined,
      aid: leadsOn ? leadsTo(t("learn.to_course"), courseLink(COURSE[0])) : this.#wayCommand,
      onDice: swap,
      swap,
    };
    this.#area.show({ prompt, side: [rulesContents(lesson)], board });
    if (detail !== this.#announced) announce(detail);
    this.#announced = detail;
  }
}
