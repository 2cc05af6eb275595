// A titled list of the visitor's matches, from which she can open, review or delete each.

import { summaryForYou } from "../../model/perspective.js";
import { isByLink, isYou } from "../../model/setup.js";
import { request } from "../../net/backend.js";
import { goTo } from "../../ui/address.js";
import { marked, markedText } from "../../ui/bot-mark.js";
import { html } from "../../ui/dom.js";
import { dotted, moment, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { askFirst, iconButton, linkRow } from "../../ui/widgets.js";
import { pagedSection } from "../page/paged-section.js";

/**
 * Whom a match was against. Two players at one screen are never called by colour, which is a
 * setting and would change who won.
 * @param {Pick<Schemas["OpponentView"], "name" | "level" | "first_name" | "deleted">} opponent
 */
export function opponentText({ name, level, first_name, deleted }) {
  if (level) return t("history.against", { name: t(`level.${level}`), level });
  if (deleted) return t("players.deleted");
  if (first_name === null) return printable(name) || t("player.friend");
  return [first_name, name]
    .map((text, seat) => printable(text) || t("player.numbered", { number: seat + 1 }))
    .join(" – ");
}

/** @param {Setup} setup */
export function matchTitle(setup) {
  const [own, { name = "", level = null, deleted }] = setup.seats;
  return opponentText({
    name,
    level,
    deleted,
    first_name: isYou(setup, 0) ? null : (own.name ?? ""),
  });
}

/** What the opponent waits for, and what staying away can cost. @param {Summary} match */
export function urgency({ your_turn, seated, awaits_link, stake, setup }) {
  if (!isByLink(setup)) return undefined;
  if (your_turn && !seated) return t("history.unseated");
  return dotted([awaits_link && t("history.lets_roll"), stake && t(`history.stake_${stake}`)]);
}

/** @param {Summary} match @param {(match: Summary) => Promise<void>} remove */
function row(match, remove) {
  const { id, setup, score } = match;
  const notes = [
    t("match.length", { count: setup.length }),
    isByLink(setup) && !(setup.seats[1].name || setup.seats[1].deleted) && t("match.by_link"),
    match.rated && t("lobby.rated"),
    setup.slow && t("lobby.slow"),
    setup.hit_and_run && t("setup.hit_and_run"),
    match.assisted && t("match.assisted"),
    moment(match.updated_at),
  ];
  // A device may take seconds, if Python is still starting.
  async function run() {
    element.inert = true;
    await remove(match);
    element.inert = false;
  }
  const ask = () =>
    askFirst(
      t("history.delete"),
      { label: t("action.delete"), run },
      t("history.delete_detail", {
        match: `${markedText(matchTitle(setup), setup.seats[1].bot)}, ${score.join("–")}`,
      }),
      match.finished && t("history.delete_review"),
      match.rated && t("history.delete_rated"),
      isByLink(setup) && t("history.delete_link"),
    );
  const urgent = urgency(match);
  const link = linkRow(
    `#/table/${id}`,
    html("b", {}, score.join("–")),
    marked(matchTitle(setup), setup.seats[1].bot),
    urgent && html("small", { class: "urgent" }, urgent),
    html("small", {}, dotted(notes)),
  );
  const review = () => goTo(`#/review/${id}`);
  const element = html(
    "li",
    {},
    link,
    match.finished && iconButton("review", t("review.title"), review),
    iconButton("delete", t("history.delete"), ask),
  );
  return element;
}

/**
 * @param {string} name @param {number} first how many it starts with
 * @param {(limit: number, report: ShowRefusal) => Promise<Schemas["SummaryView"][] | undefined>} load
 * @param {() => void} [deleted]
 */
export function matchList(name, first, load, deleted) {
  /** @param {Summary} match @returns {Promise<void>} */
  const remove = ({ id }) =>
    request("DELETE /api/v1/tables/{table_id}", { path: { table_id: id } }).then(() => {
      import("../../proof/dice-record.js").then((own) => own.deleteDiceRecord(id), console.warn);
      deleted?.();
    }, section.catch);
  const section = pagedSection({
    name,
    title: t(`history.${name}`),
    first,
    load,
    draw: (page) => html("ul", {}, ...page.map((match) => row(summaryForYou(match), remove))),
  });
  return section;
}
