// "This is me": a member asks to be linked to her player, and an organiser answers.

import { memberText } from "../../components/club/member-names.js";
import { Notice } from "../../components/page/notice.js";
import { steadyList } from "../../components/page/steady-list.js";
import { me, requirePlayer } from "../../components/players/me.js";
import { markedText } from "../../ui/bot-mark.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, iconButton } from "../../ui/widgets.js";
import { openPeople } from "./people-dialog.js";

/** @import { SeasonController } from "./controller.js" */

/** @param {Member} who */
export const isFree = ({ name, player }) => !!name && !player;

/** @param {SeasonController} season @param {Member} who */
export async function askToLink(season, { member, name }) {
  if (await requirePlayer(name)) await season.act({ kind: "ask", member });
}

/** @param {SeasonController} season */
export const openWhoAmI = (season) =>
  openPeople({
    title: t("linking.which"),
    detail: t(season.isOrganiser ? "linking.at_once" : "linking.which_detail"),
    people: season.people.filter(isFree),
    like: me?.name ?? "",
    choose: (who) => askToLink(season, who),
  });

/** Says that the visitor's request waits, if it does. @param {SeasonController} season */
export function waitingParts(season) {
  const asked = season.view.requests.find(({ id }) => id === me?.id);
  const who = season.people.find(({ member }) => member === asked?.member);
  if (!asked || !who) return undefined;
  return [
    html("p", {}, t("linking.waiting", { name: memberText(who) })),
    button(t("linking.take_back"), () => season.act({ kind: "decline", player_id: asked.id })),
  ];
}

/** The requests that wait for an organiser. @param {SeasonController} season */
export function requestList(season) {
  const notice = new Notice();
  /** @param {Schemas["LinkRequestView"] & {entry: string}} asked */
  const row = ({ id: player_id, member, name, bot, entry }) => [
    html("p", {}, t("request.link", { name: markedText(name, bot), entry })),
    button(
      t("request.approve"),
      () => season.act({ kind: "approve", player_id, member }, notice),
      "primary binding",
    ),
    iconButton("close", t("lobby.decline"), () =>
      season.act({ kind: "decline", player_id }, notice),
    ),
  ];
  const list = steadyList(row, 0);
  function draw() {
    const names = new Map(season.people.map((who) => [who.member, memberText(who)]));
    const requests = season.isOrganiser ? season.view.requests : [];
    list.show(requests.map((asked) => ({ ...asked, entry: names.get(asked.member) ?? "" })));
  }
  return { element: html("div", { class: "link-requests" }, list.element, notice.element), draw };
}
