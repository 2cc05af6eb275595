// The numbers from which she picks a count.

import { fillIfChanged, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";

export class CountButtons {
  #element = html("div", {
    class: "counts",
    role: "group",
    tabindex: -1,
    "aria-label": t("practice.counts"),
  });
  #pick;

  /** @param {(count: number) => void} pick */
  constructor(pick) {
    this.#pick = pick;
  }

  /**
   * The same buttons stay for as long as the numbers do, so a wrong pick keeps the focus.
   * @param {number[]} choices @param {number[]} refuted @param {boolean} isBusy
   */
  offer(choices, refuted, isBusy) {
    const element = this.#element;
    fillIfChanged(element, choices, () =>
      choices.map((count) => button(String(count), () => void this.#pick(count))),
    );
    for (const [index, one] of [...element.children].entries()) {
      const isRefuted = refuted.includes(choices[index]);
      one.classList.toggle("refuted", isRefuted);
      one.ariaDisabled = String(isBusy || isRefuted);
    }
    return element;
  }

  /** For a keyboard user. It goes to the group, so that one Enter too many picks nothing. */
  takeFocus() {
    if (document.activeElement?.matches(".buttons :focus-visible")) this.#element.focus();
  }
}
