// The frame of a screen for a television. It needs no input: what does not fit takes turns.

import { retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { fill, html } from "../../ui/dom.js";
import { printable } from "../../ui/user-text.js";
import { WakeLock } from "../../ui/wake-lock.js";
import { Notice } from "../page/notice.js";
import { qrCode } from "../page/share-link.js";
import { fittedName } from "./pages.js";

const PAGE_MILLISECONDS = 9000;
/** How many rows of a list or a table fit on a page. */
export const ROWS = 16;

/**
 * Each panel's pages take turns. The QR code is in the corner, unless a page has taken it.
 * @typedef {{title: string, notes: string, narrow: Element[], wide: Element[], link?: {href: string, label: string}}} Programme
 */

/** The sizes that a text tries in turn, in per cent. From about 55 on, two lines fit in one's room. */
const SIZES = [94, 88, 82, 76, 70, 65, 60, 55, 50, 45, 40, 35, 30, 25, 20];

/** Shrink each text that is too large for its box, all at once, so that each size costs one layout. @param {Element} screen */
function fitTexts(screen) {
  const texts = /** @type {HTMLElement[]} */ ([...screen.querySelectorAll(".fitted > *")]);
  for (const { style } of texts) style.fontSize = "";
  for (const size of SIZES) {
    const large = texts.filter(
      (text) => text.offsetHeight > (text.parentElement?.offsetHeight ?? 0) + 1,
    );
    if (!large.length) return;
    for (const { style } of large) style.fontSize = `${size}%`;
  }
}

/**
 * Call `draw` whenever `programme` would give something else.
 * @param {AbortSignal} signal @param {string} route where its QR code leads
 * @param {(qr: Optional<Element>) => Optional<Programme>} programme
 */
export function television(signal, route, programme) {
  const [heading, code] = [html("div"), html("div", { class: "code" })];
  const panels = [html("section"), html("section")];
  const [notice, onward] = [new Notice(), html("a")];
  /** @type {Schemas["LinkView"] | undefined} */
  let link;
  let turn = 0;

  /** @param {HTMLElement} panel @param {Element[]} pages */
  function show(panel, pages) {
    const page = turn % pages.length;
    fill(panel, pages[page], pages.length > 1 && html("small", {}, `${page + 1}/${pages.length}`));
  }
  function draw() {
    const qr = link && !link.loopback_only && qrCode(link.url);
    const shown = programme(qr);
    if (!shown) return;
    fill(
      heading,
      html("h1", {}, fittedName(printable(shown.title))),
      html("p", {}, fittedName(shown.notes)),
    );
    // It stays in the page, and so keeps a remote control's focus.
    [onward.href, onward.textContent] = [shown.link?.href ?? "", shown.link?.label ?? ""];
    fill(code, qr && !qr.parentNode && qr);
    show(panels[0], shown.narrow);
    show(panels[1], shown.wide);
    fitTexts(element);
  }

  // The owner may open or close the server at any time.
  news.onChange({ topic: "access" }, signal, async () => {
    link = await retryRequest("POST /api/link", { body: { route }, signal });
    draw();
  });
  const timer = setInterval(() => {
    turn++;
    draw();
  }, PAGE_MILLISECONDS);
  new WakeLock(signal).hold();
  signal.addEventListener("abort", () => clearInterval(timer));
  const header = html("header", {}, heading, notice.element, onward, code);
  const element = html("main", { class: "tv" }, header, ...panels);
  // The heading has less room beside a notice, and all changes with the screen's shape.
  const sizes = new ResizeObserver(() => fitTexts(element));
  for (const part of [element, heading]) sizes.observe(part);
  signal.addEventListener("abort", () => sizes.disconnect());
  return { element, notice, draw };
}
