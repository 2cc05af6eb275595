// A line that says what went wrong. It takes no room while it is empty.

import { refusalOf } from "../../model/refusal.js";
import { fill, html } from "../../ui/dom.js";
import { refusalText } from "../../ui/text.js";

export class Notice {
  element = html("div", { class: "notice", role: "alert" });

  /** Without a text it is emptied. @param {string} [text] */
  show(text = "") {
    // A screen reader would say the same text again at each retry.
    if (text !== this.element.textContent) fill(this.element, text && html("p", {}, text));
  }

  /** @param {Refusal} [refusal] */
  report = (refusal) => this.show(refusal && refusalText(refusal));

  /** Show the refusal in a caught error. @param {unknown} error */
  catch = (error) => {
    this.report(refusalOf(error));
    this.element.scrollIntoView({ block: "nearest" });
  };
}
