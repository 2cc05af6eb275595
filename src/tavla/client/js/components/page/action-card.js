// A titled card with buttons that go to the server. It shows why one of them failed.

import { fill, html } from "../../ui/dom.js";
import { card, paragraphs } from "../../ui/widgets.js";
import { Notice } from "./notice.js";

export class ActionCard {
  notice = new Notice();
  #content = html("div");

  /** @param {string} title @param {Child[]} content */
  constructor(title, ...content) {
    this.element = card("", title, this.#content, this.notice.element);
    this.show(...content);
  }

  /** @param {Child[]} content */
  show(...content) {
    fill(this.#content, ...paragraphs(content));
  }

  /** A handler that does some work, and shows its refusal. @param {() => Promise<unknown>} work */
  attempt = (work) => () => {
    this.notice.show();
    return work().catch(this.notice.catch);
  };
}
