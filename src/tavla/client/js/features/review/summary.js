// A review's verdict, and its table of each player's totals.

import { chip } from "../../components/colour-chip.js";
import { termLink, withTerms } from "../../components/glossary.js";
import { Notice } from "../../components/page/notice.js";
import { request } from "../../net/backend.js";
import { goTo } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { decimal, signed, t } from "../../ui/text.js";
import { aside, button, dataTable, iconButton, openDialog, toggle } from "../../ui/widgets.js";
import { SIGNS } from "./state.js";

/** @import { Place, Review } from "./state.js" */

const MARKS = /** @type {Mark[]} */ (Object.keys(SIGNS));

/** Who played better and who was luckier, and the way to the worst mistake. @param {Review} review @param {(place: Place) => void} go */
export function outcome(review, go) {
  const { leaders, mine, is_own } = review.view;
  const sentences = Object.entries(leaders ?? {}).map(([what, who]) => {
    if (who === null) return t(`verdict.${what}.neither`);
    return t(`verdict.${what}${is_own && who === mine ? ".you" : ""}`, {
      name: review.nameOf(who),
    });
  });
  const [place] = review.mistakes.toSorted((a, b) => review.turnAt(b).loss - review.turnAt(a).loss);
  const worst = button(t(place ? "review.worst" : "review.no_mistakes"), () => go(place));
  worst.disabled = !place;
  return [html("p", {}, sentences.join(" ")), worst];
}

/** Only she can tell her own nameless match from a friend's. @param {Review} review @param {(player: number) => void} viewAs */
function claim({ view }, viewAs) {
  const notice = new Notice();
  const player = view.players.findIndex(({ level }) => !level);
  const box = toggle(t("review.mine"), view.mine !== null, async (is_mine) => {
    box.inert = true;
    const change = { path: { review_id: view.id }, body: { is_mine } };
    try {
      await request("PATCH /api/reviews/{review_id}", change);
      view.mine = is_mine ? player : null;
      viewAs(player);
    } catch (error) {
      notice.catch(error);
      Object.assign(box.control ?? {}, { checked: !is_mine });
      box.inert = false;
    }
  });
  return html("div", {}, box, notice.element);
}

/** @param {Review} review @param {(player: number) => void} viewAs @param {() => void} openOptions */
export function summary(review, viewAs, openOptions) {
  const { id, totals, plies, network } = review.view;
  const heads = [
    t("review.player"),
    ...["pr", "luck"].map((term) => termLink(term, t(`review.${term}`))),
    ...MARKS.map((mark) =>
      html("span", { title: t(`review.${mark}`) }, termLink("marks", SIGNS[mark])),
    ),
  ];
  const rows = totals.map(({ pr, decisions, luck, marks }, player) => {
    const name = review.nameOf(player);
    const mine = player === review.me;
    const side = { title: t("review.side", { name }), "aria-pressed": `${mine}` };
    const sit = html("button", side, chip(+!mine), html("span", {}, name));
    sit.onclick = () => viewAs(player);
    const rating = decisions ? decimal(pr, 1) : "–";
    return [sit, rating, signed(luck, 2), ...MARKS.map((mark) => `${marks[mark]}`)];
  });
  const isHers = review.view.is_own && review.view.mine === review.me;
  const practise = button(
    t(isHers ? "practice.title" : "practice.theirs"),
    () => goTo(`#/practise/review-${id}-${review.me}`),
    "primary",
  );
  practise.disabled = !review.mistakes.length;
  const turns = review.games.flatMap(({ plays }) => plays);
  const about = () =>
    openDialog(
      t("review.about"),
      ...["figures", "marks", "keys"].map((key) => html("p", {}, ...withTerms(t(`review.${key}`)))),
      aside(...withTerms(t("review.judge", { count: plies, network }))),
    );
  return [
    dataTable("figures", heads, rows),
    turns.some((turn) => turn.cube_left_out) && aside(...withTerms(t("files.live_cube"))),
    turns.some((turn) => turn.helped) && aside(...withTerms(t("review.helped"))),
    review.view.is_own && review.view.nameless && claim(review, viewAs),
    html(
      "div",
      { class: "row" },
      practise,
      iconButton("menu", t("review.options"), openOptions),
      iconButton("about", t("review.about"), about),
    ),
  ];
}
