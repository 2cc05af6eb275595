// Positions as small boards: her mistakes of one kind or in one phase, or those that she has starred.

import { withTerms } from "../../components/glossary.js";
import { lessonLinkFor } from "../../components/lesson-links.js";
import { page } from "../../components/page/page.js";
import { pagedSection } from "../../components/page/paged-section.js";
import { editorLink, keptLink } from "../../model/links.js";
import { xgidOf } from "../../model/position.js";
import { refusalOf } from "../../model/refusal.js";
import { addressOf, request, retryRequest } from "../../net/backend.js";
import { goTo } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { day, decimal, t } from "../../ui/text.js";
import { askFirst, button, iconButton } from "../../ui/widgets.js";

const FIRST = 12;

/** @param {Schemas["MistakeView"] | Schemas["StarView"]} item @param {Child[]} caption */
function picture({ decision, place }, ...caption) {
  const query = { position: xgidOf(decision.sides), roll: decision.roll.join("") };
  const image = html("img", { alt: decision.roll.join("-"), loading: "lazy" });
  addressOf("GET /api/analysis/diagram", { query }).then((address) => {
    image.src = address;
  }, refusalOf); // the list has reported such a failure
  return html(
    "a",
    { href: place ? keptLink(place.review_id, place) : editorLink(decision) },
    image,
    ...caption,
    decision.is_cube_live && html("small", {}, t("files.cube_left_out")),
  );
}

/** @param {string} sort @param {any} group @param {AbortSignal} signal */
const mistakeList = (sort, group, signal) =>
  pagedSection({
    name: "positions",
    title: html("span", {}, ...withTerms(t(`${sort}.${group}`))),
    first: FIRST,
    empty: t("positions.none"),
    load: (limit, report) =>
      retryRequest("GET /api/mistakes", { query: { limit, [sort]: group }, signal }, report),
    draw(mistakes) {
      const items = mistakes.map((one) => {
        const play = t("positions.played", { play: one.play, loss: decimal(one.loss) });
        const caption = [html("span", {}, play), html("small", {}, day(one.played_at))];
        return html("li", {}, picture(one, ...caption));
      });
      const practise = () => goTo(`#/practise/${sort}-${group}`);
      const start = button(t("positions.practise"), practise, "primary");
      const ways = html("p", { class: "onward" }, start, sort === "kind" && lessonLinkFor(group));
      return html("div", {}, ways, html("ul", {}, ...items));
    },
  });

/** @param {AbortSignal} signal */
function starList(signal) {
  /** @param {Schemas["StarView"]} star */
  const remove = ({ position, decision, note }) => {
    const query = { position, roll: decision.roll.join("") };
    const run = () => request("DELETE /api/stars", { query }).then(section.refresh, section.catch);
    askFirst(
      t("star.remove"),
      { label: t("action.delete"), run },
      html("p", { class: "note" }, note),
    );
  };
  /** @param {Schemas["StarView"]} star */
  const item = (star) =>
    html(
      "li",
      { class: "starred" },
      picture(star),
      html("p", { class: "note", dir: "auto" }, star.note),
      iconButton("delete", t("star.remove"), () => remove(star)),
    );
  const section = pagedSection({
    name: "positions",
    title: t("star.list"),
    first: FIRST,
    empty: t("star.none"),
    load: (limit, /** @type {ShowRefusal} */ report) =>
      retryRequest("GET /api/stars", { query: { limit }, signal }, report),
    draw: (stars) => html("ul", {}, ...stars.map(item)),
  });
  return section;
}

/** @param {AbortSignal} signal @param {string} group `starred`, `kind-…` or `phase-…` */
export function positionsScreen(signal, group) {
  const [sort, detail] = group.split("-");
  const list = detail ? mistakeList(sort, detail, signal) : starList(signal);
  const back = html("a", { href: "#/review" }, t("practice.to_study"));
  return page("", html("main", { class: "position-list" }, back, list.element));
}
