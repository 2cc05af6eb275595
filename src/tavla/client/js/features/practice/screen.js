// A deck of practice: the daily one, some of her mistakes, or the opening drill.

import { navigation } from "../../components/page/navigation.js";
import { keptLink } from "../../model/links.js";
import { PlayArea } from "../../play/play-area.js";
import { t } from "../../ui/text.js";
import { commandList, leadsTo, openDialog } from "../../ui/widgets.js";
import { Puzzles } from "./puzzles.js";

/** @import { Prompt } from "../../play/layout.js" */

export class PracticeScreen {
  #host;
  #area;
  #deck;
  /** @type {Puzzles} */
  #puzzles;

  /**
   * @param {AbortSignal} signal @param {Host} host
   * @param {string} deck @param {PracticeScreen} [before] a closed screen to go on from
   */
  constructor(signal, host, deck, before) {
    this.#host = host;
    this.#area = new PlayArea({
      signal,
      kind: "practice",
      analyst: host.analyst,
      alwaysNumbered: true,
      openMenu: () => openDialog(this.#title, navigation(), commandList([this.#back])),
      redraw: () => this.#puzzles.draw(this.#title, () => this.#resultPrompt()),
      onRefusal: (refusal) => this.#puzzles.refused(refusal),
    });
    this.element = this.#area.element;
    this.#deck = deck;
    this.#puzzles = new Puzzles(
      this.#area,
      host.practice,
      deck,
      before ? before.#puzzles : undefined,
    );
    this.#puzzles.resume();
  }

  /** @param {AbortSignal} signal */
  reopen(signal) {
    return new PracticeScreen(signal, this.#host, this.#deck, this);
  }

  get #title() {
    const [sort, detail] = this.#deck.split("-");
    if (sort === "review") return t("practice.theirs");
    return t(detail ? `${sort}.${detail}` : `practice.${sort}`);
  }

  /** @returns {Command} */
  get #back() {
    const [sort, id] = this.#deck.split("-");
    return sort === "review" && this.#puzzles.round
      ? leadsTo(t("practice.back"), keptLink(id))
      : leadsTo(t("practice.to_study"), "#/review");
  }

  /** @returns {Prompt} */
  #resultPrompt() {
    const { results, more } = this.#puzzles.round ?? {};
    if (!results) return { headline: this.#title, primary: this.#back };
    const isReview = this.#deck.startsWith("review");
    const count = results.filter(Boolean).length;
    const nothing = t(isReview ? "practice.none_confirmed" : "practice.nothing_due");
    const again = {
      label: t(isReview ? "practice.again" : "practice.more"),
      run: !this.#area.pending && (() => this.#puzzles.load({ startsOver: true })),
    };
    return {
      headline: results.length ? t("practice.done", { count, total: results.length }) : nothing,
      detail: count < results.length ? t("practice.comes_back") : undefined,
      final: true,
      primary: this.#back,
      aid: more ? again : undefined,
    };
  }
}
