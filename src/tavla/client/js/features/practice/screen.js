// A deck of practice: the daily one, a review's mistakes, a collection, or the opening drill.

import { navigation } from "../../components/page/navigation.js";
import { keptLink } from "../../model/study-links.js";
import { PlayArea } from "../../play/play-area.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { commandList, leadsTo, openDialog } from "../../ui/widgets.js";
import { Puzzles } from "./puzzles.js";

/** @import { Prompt } from "../../play/layout.js" */

export class PracticeScreen {
  #host;
  #area;
  #place;
  /** @type {Puzzles} */
  #puzzles;

  /**
   * @param {AbortSignal} signal @param {Host} host
   * @param {{deck: string, back: string}} place as in `practiceLink`
   * @param {PracticeScreen} [before] a closed screen to go on from
   */
  constructor(signal, host, place, before) {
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
    this.#place = place;
    this.element.dataset.deck = this.#sort;
    this.#puzzles = new Puzzles(
      this.#area,
      host.practice,
      place.deck,
      before ? before.#puzzles : undefined,
    );
    this.#puzzles.resume();
  }

  /** @param {AbortSignal} signal */
  reopen(signal) {
    return new PracticeScreen(signal, this.#host, this.#place, this);
  }

  get #sort() {
    return this.#place.deck.split("-")[0];
  }

  get #title() {
    const [sort, name] = [this.#sort, this.#puzzles.round?.title];
    return name ? printable(name) : t(`practice.${sort === "review" ? "theirs" : sort}`);
  }

  /** A review or a collection that has given no round may be gone. @returns {Command} */
  get #back() {
    const [[sort, id], { round }] = [this.#place.deck.split("-"), this.#puzzles];
    const search = addressIn(this.#place.back);
    if (search) return leadsTo(t("practice.to_search"), search);
    if (round && sort === "review") return leadsTo(t("practice.back"), keptLink(id));
    if (round?.title) return leadsTo(t("practice.to_collection"), `#/collection/${id}`);
    return leadsTo(t("practice.to_study"), "#/review");
  }

  /** @returns {Prompt} */
  #resultPrompt() {
    const [{ round }, { pending }, sort] = [this.#puzzles, this.#area, this.#sort];
    if (!round) {
      const primary = pending ? { label: t("action.confirm") } : this.#back;
      return { headline: this.#title, detail: pending && t("practice.loading"), primary };
    }
    const { results, more } = round;
    const [count, total] = [results.filter(Boolean).length, results.length];
    const again = {
      label: t(sort === "review" || sort === "collection" ? "practice.again" : "practice.more"),
      run: !pending && (() => this.#puzzles.load({ startsOver: true })),
    };
    const ways = { final: true, primary: this.#back, aid: more ? again : undefined };
    if (total) {
      // A collection may have positions that she played well, and those have no schedule.
      const detail = count < total && sort !== "collection" && t("practice.comes_back");
      return { headline: t("practice.done", { count, total }), detail, ...ways };
    }
    if (more)
      return { headline: t("practice.nothing_due"), detail: t("practice.not_due"), ...ways };
    return { headline: t(`practice.none_${sort === "review" ? "confirmed" : "left"}`), ...ways };
  }
}

/** @param {string} back */
function addressIn(back) {
  try {
    return back && `#/${decodeURIComponent(back)}`;
  } catch {
    return ""; // the address was cut off
  }
}
