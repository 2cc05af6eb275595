// A titled list of seasons, which is hidden while it is empty.

import { retryRequest } from "../../net/backend.js";
import { html } from "../../ui/dom.js";
import { dotted, listed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { linkRow } from "../../ui/widgets.js";
import { pagedSection } from "../page/paged-section.js";
import { memberText } from "./member-names.js";

/** @param {number} members @param {number} nights */
export const seasonSize = (members, nights) =>
  dotted([t("season.members", { count: members }), t("season.nights", { count: nights })]);

/** @param {Schemas["ListedSeasonView"]} season */
function row({ id, name, members, nights, leaders, place, requests }) {
  const names = listed(leaders.map(memberText));
  const notes = [
    requests > 0 && html("p", { class: "urgent" }, t("season.requests", { count: requests })),
    names && html("p", {}, t("season.leaders", { count: leaders.length, names })),
    html(
      "small",
      {},
      dotted([seasonSize(members, nights), place && names && t("season.your_place", { place })]),
    ),
  ];
  return html("li", {}, linkRow(`#/season/${id}`, null, printable(name), ...notes));
}

/** @param {string} title @param {{mine: boolean}} which @param {AbortSignal} signal */
export const seasonList = (title, which, signal) =>
  pagedSection({
    name: "matches seasons",
    title,
    first: 3,
    load: (limit, report) =>
      retryRequest("GET /api/seasons", { query: { ...which, limit }, signal }, report),
    draw: (seasons) => html("ul", {}, ...seasons.map(row)),
  });
