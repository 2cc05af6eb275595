// Positions as small boards, a page at a time. Back and a reload return to the same place in the
// list, and a link leads to its top.

import { editorLink } from "../../model/links.js";
import { xgidOf } from "../../model/position.js";
import { refusalOf } from "../../model/refusal.js";
import { renewal } from "../../model/renewal.js";
import { keptLink } from "../../model/study-links.js";
import { addressOf } from "../../net/backend.js";
import { fill, fillUnlessEqual, html } from "../../ui/dom.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { decimal, t } from "../../ui/text.js";
import { button, loadingLine } from "../../ui/widgets.js";

/** @typedef {{address: string, count: number, index: number, top: number, focus: number}} Place */

const PAGE = 20;
/** The most that a search gives at once. */
const LONGEST_PAGE = 50;
const PLACES = "tavla.list-places";
const PLACES_KEPT = 10;
const PICTURE_RETRY_MILLISECONDS = 2000;

/** @returns {Place[]} */
const keptPlaces = () => JSON.parse(readNote(PLACES) ?? "[]");

/** @param {string} address @param {Place} [place] without one, it is forgotten */
function keepPlace(address, place) {
  const others = keptPlaces().filter((one) => one.address !== address);
  keepNote(PLACES, JSON.stringify([...others, place ?? []].flat().slice(-PLACES_KEPT)));
}

addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a");
  if (link && keptPlaces().length) keepPlace(link.hash);
});

/** @param {string} position @param {string} alt @param {string} roll */
export function boardPicture(position, alt, roll = "") {
  const image = html("img", { class: "diagram", alt, loading: "lazy" });
  addressOf("GET /api/analysis/diagram", { query: { position, roll } }).then((address) => {
    const load = () => Object.assign(image, { src: address });
    // The connection may be lost as she scrolls to it.
    image.onerror = () => setTimeout(() => image.isConnected && load(), PICTURE_RETRY_MILLISECONDS);
    load();
  }, refusalOf); // the list has reported such a failure
  return image;
}

/**
 * A board beside its caption. It leads to its turn in the review, or without one to the editor.
 * @param {Pick<Schemas["StarView"], "decision" | "place">} position @param {Child[]} caption
 */
export const positionLink = ({ decision, place }, ...caption) =>
  html(
    "a",
    { href: place ? keptLink(place.review_id, place) : editorLink(decision) },
    boardPicture(xgidOf(decision.sides), "", decision.roll.join("")),
    html(
      "div",
      {},
      ...caption,
      decision.is_cube_live && html("small", {}, t("files.cube_left_out")),
    ),
  );

/** A line would break between the star and the bracket of 8/4*(2). @param {string} text */
const unbroken = (text) =>
  text
    .split(/(\S+\*\(\d\))/)
    .map((part, index) => (index % 2 ? html("span", { class: "whole" }, part) : part));

/**
 * Her play against the best, over small print.
 * @param {Omit<Schemas["CollectedView"], "number">} judged @param {string} date
 */
export function judgedCaption({ decision, play, best, loss, kind, phase }, date, opponent = "") {
  const cost = html("b", { class: kind ? "mistake" : "" }, `−${decimal(loss)}`);
  const isBest = decimal(loss) === decimal(0);
  const notes = [t(kind ? `kind.${kind}` : `phase.${phase}`), opponent, date];
  return [
    html(
      "span",
      {},
      html("strong", {}, ...unbroken(`${decision.roll.join("-")}: ${play}`)),
      " ",
      !isBest && cost,
    ),
    html(
      "span",
      {},
      ...unbroken(t(isBest ? "positions.was_best" : "positions.best", { play: best })),
    ),
    html("small", { class: "lines" }, notes.filter(Boolean).join("\n")),
  ];
}

/** @template Item */
export class PositionList {
  #items = html("ul");
  #status = html("div", {}, loadingLine());
  #more = button(t("history.more"), () => this.#extend(), "more");
  element = html("div", { class: "positions" }, this.#items, this.#more, this.#status);
  /** That of the screen, for the items that are shown. */
  #address = "";
  #renew;
  #source;

  /**
   * @param {AbortSignal} signal
   * @param {object} source
   * @param {(offset: number, limit: number, signal: AbortSignal) =>
   *   Promise<{items: Item[], total: number} | undefined>} source.load reports its own failure
   * @param {(item: Item) => Child[]} source.draw
   * @param {() => Child} source.empty
   */
  constructor(signal, source) {
    this.#renew = renewal(signal);
    this.#source = source;
    this.#more.hidden = true;
    const remember = () => this.#address && keepPlace(this.#address, this.#place());
    signal.addEventListener("abort", remember);
    addEventListener("pagehide", remember, { signal });
  }

  get #count() {
    return this.#items.children.length;
  }

  /** Show the list of an address, where she has left it. @param {string} address */
  open(address) {
    const place = keptPlaces().find((one) => one.address === address);
    return this.#replace(address, place);
  }

  /** Show another list, from its top. @param {string} address */
  change(address) {
    this.element.inert = true;
    return this.#replace(address);
  }

  /** Load the same list again, and stay in its place. */
  refresh() {
    return this.#replace(this.#address, this.#place());
  }

  /** @returns {Place} */
  #place() {
    const rows = [...this.#items.children];
    const tops = rows.map((row) => row.getBoundingClientRect().top);
    const first = tops.findIndex((top) => top >= 0);
    const index = scrollY > 0 ? (first < 0 ? rows.length - 1 : first) : -1;
    const focus = rows.findIndex((row) => row.contains(document.activeElement));
    return { address: this.#address, count: rows.length, index, top: tops[index] ?? 0, focus };
  }

  /** The old items stay until the new ones have come. @param {string} address @param {Place} [place] */
  async #replace(address, place) {
    const signal = this.#renew();
    const found = await this.#fetch(0, Math.max(place?.count ?? 0, PAGE), signal);
    if (signal.aborted) return;
    this.element.inert = false;
    this.#address = address;
    fill(this.#items, ...(found?.rows ?? []));
    fillUnlessEqual(this.#status, found?.rows.length === 0 && this.#source.empty());
    this.#more.hidden = !found?.hasMore;
    if (!place) return;
    const rows = [...this.#items.children];
    const anchor = rows[place.index];
    if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - place.top);
    const focus = Math.min(place.focus, rows.length - 1); // the last row may have been removed
    rows[focus]?.querySelector("a")?.focus({ preventScroll: true });
  }

  async #extend() {
    const signal = this.#renew();
    fill(this.#status, loadingLine());
    const found = await this.#fetch(this.#count, this.#count + PAGE, signal);
    if (signal.aborted) return;
    fill(this.#status);
    if (!found) return;
    const hadFocus = document.activeElement === this.#more;
    this.#items.append(...found.rows);
    this.#more.hidden = !found.hasMore;
    if (hadFocus) found.rows[0]?.querySelector("a")?.focus({ preventScroll: true });
  }

  /** @param {number} from @param {number} to @param {AbortSignal} signal */
  async #fetch(from, to, signal) {
    /** @type {Item[]} */
    const items = [];
    let hasMore = true;
    while (hasMore && from + items.length < to) {
      const offset = from + items.length;
      const page = await this.#source.load(offset, Math.min(to - offset, LONGEST_PAGE), signal);
      if (!page) return undefined;
      items.push(...page.items);
      hasMore = page.items.length > 0 && from + items.length < page.total;
    }
    return { hasMore, rows: items.map((item) => html("li", {}, ...this.#source.draw(item))) };
  }
}
