// The list of a season's members and guests.

import { byName, memberLabel, memberText } from "../../components/club/member-names.js";
import { fillIfChanged, html } from "../../ui/dom.js";
import { dotted, listed, t } from "../../ui/text.js";
import { aside, button, captioned, iconButton } from "../../ui/widgets.js";
import { openAdding, openMember } from "./member-dialogs.js";
import { FEW, finder } from "./people-dialog.js";

/** @import { SeasonController } from "./controller.js" */

/** A guest who is not shown has no page. @param {string} id the season's @param {Schemas["MemberName"]} who */
export const memberLink = (id, who) =>
  who.name || who.status !== "guest"
    ? html("a", { class: "member-link", href: `#/member/${id}/${who.member}` }, memberLabel(who))
    : memberLabel(who);

/** @param {SeasonController} season @param {Member} who */
function row(season, who) {
  const { id, spellings } = season.view;
  const others = spellings.flatMap(({ into, name }) => (into === who.member && name) || []);
  const notes = [
    t("season.nights", { count: who.nights }),
    who.status === "retired" && t("member.retired"),
    who.player && t("member.linked"),
    others.length > 0 && t("member.spellings", { names: listed(others) }),
  ];
  const label = t("entrants.edit", { name: memberText(who) });
  return html(
    "li",
    {},
    captioned(memberLink(id, who), dotted(notes)),
    season.isOrganiser && iconButton("edit", label, () => openMember(season, who)),
  );
}

/** @param {SeasonController} season */
export function membersTab(season) {
  const add = button(t("member.add"), () => openAdding(season));
  const [search, lists] = [finder(draw), html("div", { class: "stack" })];
  /** @param {Member[]} people */
  const list = (people) =>
    html("ul", { class: "entrant-rows" }, ...byName(people).map((who) => row(season, who)));

  function draw() {
    const { view, isOrganiser, people } = season;
    const [members, guests] = [view.standings, view.guests].map((all) =>
      all.filter(search.matches),
    );
    add.hidden = !isOrganiser;
    search.element.hidden = people.length <= FEW && members.length === view.standings.length;
    fillIfChanged(lists, [members, guests, view.spellings, isOrganiser], () => [
      members.length ? list(members) : !guests.length && html("p", {}, t("member.none_found")),
      ...(guests.length
        ? [html("h2", {}, t("came.guests")), aside(t("member.guests_detail")), list(guests)]
        : []),
    ]);
  }
  return { element: html("div", { class: "stack" }, add, search.element, lists), draw };
}
