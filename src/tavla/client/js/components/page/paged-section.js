// A titled list that shows its first few items, and more on request. Without items it is hidden,
// unless it has a text for that.

import { fillIfChanged, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, loadingLine } from "../../ui/widgets.js";
import { Notice } from "./notice.js";

const MORE = 20;
/** Shows whether there are more, even if the server leaves out a damaged match. */
const LOOK_AHEAD = 5;

/**
 * Each load starts at the top, since a match that is played meanwhile shifts the others.
 * @template Item
 * @param {object} list
 * @param {string} list.name its class
 * @param {Child} list.title
 * @param {number} list.first how many items it starts with
 * @param {string} [list.empty]
 * @param {(limit: number, report: ShowRefusal) => Promise<Item[] | undefined>} list.load
 * @param {(items: Item[]) => HTMLElement} list.draw
 * @param {(refresh: () => Promise<void>) => unknown} [list.follow] by default it loads once
 */
export function pagedSection({ name, title, first, empty, load, draw, follow = (once) => once() }) {
  let shown = first;
  let loads = 0;
  const notice = new Notice();
  const content = html("div", {}, !!empty && loadingLine());
  const more = button(
    t("history.more"),
    () => {
      shown += Math.max(MORE, shown);
      return refresh();
    },
    "more",
  );
  more.hidden = true;
  const element = html(
    "section",
    { class: name, hidden: !empty, "aria-busy": "true" },
    html("h2", {}, title),
    notice.element,
    content,
    more,
  );
  /** @type {ShowRefusal} */
  const report = (refusal) => {
    notice.report(refusal);
    element.hidden = false;
    element.ariaBusy = "false";
  };
  async function refresh() {
    const turn = ++loads;
    const items = await load(shown + LOOK_AHEAD, report);
    if (turn !== loads) return;
    if (!items) return content.querySelector(".on-its-way")?.remove();
    report();
    const page = items.slice(0, shown);
    fillIfChanged(content, page, () => [page.length ? draw(page) : empty]);
    more.hidden = items.length <= shown;
    element.hidden = !items.length && !empty;
  }
  follow(refresh);
  /** Show the refusal in a caught error. @param {unknown} error */
  function showCaught(error) {
    element.hidden = false;
    notice.catch(error);
  }
  return { element, refresh, catch: showCaught };
}
