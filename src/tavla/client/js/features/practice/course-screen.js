// A lesson of the course: the slides that show its idea, its exercises, and how they went.

import { courseContents } from "../../components/lesson-list.js";
import { startFirstMatch } from "../../components/matches/first-match.js";
import { navigation } from "../../components/page/navigation.js";
import { courseLink, courseName, lessonAfter } from "../../model/course.js";
import { practising } from "../../model/decision.js";
import { onDevice } from "../../model/place.js";
import { refusalOf } from "../../model/refusal.js";
import { retry } from "../../model/retry.js";
import { diceOf } from "../../model/turn.js";
import { PlayArea } from "../../play/play-area.js";
import { rewriteAddress } from "../../ui/address.js";
import { announce } from "../../ui/dom.js";
import { markFinished } from "../../ui/settings.js";
import { readStored, store } from "../../ui/storage.js";
import { dotted, t } from "../../ui/text.js";
import { commandList, leadsTo, openDialog } from "../../ui/widgets.js";
import { heading } from "./heading.js";
import { NO_MARKS, Puzzles } from "./puzzles.js";
import { explained, spoken, translated } from "./words.js";

/** @import { Prompt } from "../../play/layout.js" */

/** The place after the last slide. Among the exercises, the host knows where she is. */
const EXERCISES = -1;

/** The key of her place in a lesson. It is removed when she leaves the lesson at its end. @param {string} lesson */
const placeKey = (lesson) => `tavla.lesson.${lesson}`;

export class CourseScreen {
  /** @type {Schemas["SlideView"][]} */
  #slides = [];
  /** A slide's index, or EXERCISES. */
  #place = 0;
  /** @type {Puzzles} */
  #puzzles;
  #host;
  #area;
  #lesson;

  /**
   * @param {AbortSignal} signal @param {Host} host @param {string} lesson
   * @param {object} [from]
   * @param {boolean} [from.idea] begin with the first slide, wherever she was
   * @param {CourseScreen} [from.before] a closed screen to go on from
   */
  constructor(signal, host, lesson, { idea, before } = {}) {
    this.#host = host;
    this.#lesson = lesson;
    this.#area = new PlayArea({
      signal,
      kind: "practice course",
      analyst: host.analyst,
      alwaysNumbered: true,
      openMenu: () => this.#openMenu(),
      redraw: () => this.#draw(),
      onRefusal: (refusal) => this.#puzzles.refused(refusal),
    });
    this.element = this.#area.element;
    this.#puzzles = new Puzzles(
      this.#area,
      host.practice,
      this.#deck,
      before ? before.#puzzles : undefined,
    );
    signal.addEventListener("abort", () => this.#isOver && store(placeKey(lesson), null));
    if (idea) rewriteAddress(courseLink(lesson)); // for a reload
    if (before) [this.#slides, this.#place] = [before.#slides, before.#place];
    else if (!idea) this.#place = Number(readStored(placeKey(lesson)));
    this.#begin();
  }

  /** @param {AbortSignal} signal */
  reopen(signal) {
    return new CourseScreen(signal, this.#host, this.#lesson, { before: this });
  }

  get #deck() {
    return `lesson-${this.#lesson}`;
  }

  get #title() {
    return t(`course.${this.#lesson}`);
  }

  get #isOver() {
    return this.#place === EXERCISES && this.#puzzles.round?.puzzle === null;
  }

  async #begin() {
    const [area, { practice }] = [this.#area, this.#host];
    const { signal } = area;
    if (!this.#slides.length) {
      const load = () => practice.lesson(this.#lesson, signal);
      this.#slides = (await area.attempt(() => retry(load, signal, area.report)))?.slides ?? [];
    }
    if (signal.aborted || !this.#slides.length) return;
    if (this.#place === EXERCISES) {
      area.showSides(this.#slides[0].sides);
      await this.#practise();
      return;
    }
    this.#showSlide(this.#place in this.#slides ? this.#place : 0);
    // A device loads its study while she reads.
    if (onDevice) await practice.next(practising(this.#deck), signal).catch(refusalOf);
  }

  /** @param {number} place */
  #keepPlace(place) {
    this.#place = place;
    store(placeKey(this.#lesson), place ? String(place) : null);
  }

  /** @param {number} index */
  #showSlide(index) {
    this.#keepPlace(index);
    this.#area.showSides(this.#slides[index].sides);
    announce(spoken(this.#slideWords()));
  }

  /** After the slides, a lesson that she has done before begins anew. */
  #practise() {
    const startsOver = this.#place !== EXERCISES;
    this.#keepPlace(EXERCISES);
    return this.#puzzles.resume({ startsOver });
  }

  #openMenu() {
    const all = commandList([leadsTo(t("practice.all_lessons"), "#/learn")]);
    openDialog(t("menu.title"), navigation(), all, courseContents(this.#lesson));
  }

  #draw() {
    if (this.#place !== EXERCISES && this.#place in this.#slides) return this.#drawSlide();
    if (this.#isOver) markFinished(courseName(this.#lesson));
    const idea = {
      label: t("practice.idea"),
      run: !this.#area.pending && (() => this.#showSlide(0)),
    };
    return this.#puzzles.draw(this.#title, () => this.#endPrompt(), idea);
  }

  #slideWords() {
    const { text, away, avoided } = this.#slides[this.#place];
    const place = { number: this.#place + 1, total: this.#slides.length };
    const headline = dotted([t("practice.slide", place), avoided.length && t("practice.avoided")]);
    return { headline, detail: explained(away, translated(text)) };
  }

  #drawSlide() {
    const place = this.#place;
    const { sides, roll, steps, avoided, marked } = this.#slides[place];
    const practise = { label: t("practice.exercises"), run: () => this.#practise() };
    const next = { label: t("learn.next"), run: () => this.#showSlide(place + 1) };
    const isLast = place === this.#slides.length - 1;
    this.element.dataset.outcome = "";
    this.#area.show({
      prompt: {
        ...this.#slideWords(),
        primary: isLast ? practise : next,
        undo: {
          label: t("practice.previous"),
          run: place > 0 && (() => this.#showSlide(place - 1)),
        },
        aid: isLast ? undefined : practise,
      },
      side: [heading(this.#title, sides)],
      board: {
        ...NO_MARKS,
        marked,
        arrows: steps.length ? { player: 0, steps } : null,
        otherArrows: avoided.length ? { player: 0, steps: avoided } : null,
        dice: roll && { player: 0, faces: diceOf(roll) },
      },
    });
  }

  /** @returns {Prompt} */
  #endPrompt() {
    const [results, area] = [this.#puzzles.round?.results, this.#area];
    const { pending } = area;
    const overview = leadsTo(t("practice.all_lessons"), "#/learn");
    if (!results) {
      const waiting = { label: t("learn.next") };
      const detail = pending && t("practice.loading");
      return { headline: this.#title, detail, primary: pending ? waiting : overview };
    }
    const [count, total] = [results.filter(Boolean).length, results.length];
    const tally = t("practice.done", { count, total });
    const next = lessonAfter(this.#lesson);
    const play = !pending && (() => area.attempt(() => startFirstMatch(this.#host, area.signal)));
    const missed = count < total && t("practice.failed_return", { count: total - count });
    const ahead = next ? t("practice.next_is", { title: t(`course.${next}`) }) : t("practice.last");
    return {
      headline: t("practice.lesson_done"),
      detail: [`${tally}.`, missed, ahead].filter(Boolean).join(" "),
      final: true,
      banner: { emblem: null, notes: [tally] },
      primary: next
        ? leadsTo(t("practice.next_lesson"), courseLink(next))
        : { label: t("learn.play"), run: play },
      undo: { label: t("practice.again"), run: () => this.#showSlide(0) },
      aid: next ? { label: t("action.play"), run: play } : overview,
    };
  }
}
