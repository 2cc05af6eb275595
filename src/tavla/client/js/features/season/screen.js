// A season on a phone or a laptop, for its organisers, its members and anyone who has its link.

import { seasonSize } from "../../components/club/season-list.js";
import { placeText, seasonTable } from "../../components/club/season-table.js";
import { page } from "../../components/page/page.js";
import { goTo, rewriteAddress } from "../../ui/address.js";
import { fill, fillIfChanged, html } from "../../ui/dom.js";
import { dotted, listed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside, button, choice, iconButton, linkRow } from "../../ui/widgets.js";
import { SeasonController } from "./controller.js";
import { isFree, openWhoAmI, requestList, waitingParts } from "./linking.js";
import { openAdding } from "./member-dialogs.js";
import { memberLink, membersTab } from "./members.js";
import { openLink, openMenu } from "./menu.js";
import { howItCounts, inPoints, nightLine, progressText } from "./words.js";

const TABS = ["table", "nights", "members"];
/** Of the nights that are not over, so many of the latest stand at the top. */
const OPEN_NIGHTS = 2;

/** @param {SeasonController} season */
function heading(season) {
  const { name, standings, nights, organisers, listed: isListed } = season.view;
  const names = listed(organisers.flatMap((one) => one.name || []));
  const notes = [
    seasonSize(standings.length, nights.length),
    names && t("tournament.by", { names }),
    season.isOrganiser && t(isListed ? "season.is_listed" : "season.is_unlisted"),
  ];
  return [
    html("h1", {}, printable(name)),
    iconButton("menu", t("menu.title"), () => openMenu(season)),
    html("small", {}, dotted(notes)),
  ];
}

/** @param {Season} view */
const openNights = ({ nights }) =>
  nights.filter(({ phase }) => phase !== "over").slice(0, OPEN_NIGHTS);

/** The step that an organiser most likely comes for. @param {SeasonController} season */
function nextSteps(season) {
  const { view, route, isOrganiser } = season;
  if (!isOrganiser) return [];
  const isEmpty = !view.standings.length;
  const label = t(view.last_night ? "night.same" : "night.first");
  const kind = isEmpty || openNights(view).length ? "" : "primary";
  return [
    isEmpty && button(t("member.add"), () => openAdding(season), "primary"),
    button(label, () => goTo(`${route}/night`), kind),
    !isEmpty && !view.last_night && button(t("season.link"), () => openLink(season, false)),
    view.organisers.length === 1 &&
      view.nights.length === 1 &&
      aside(t("season.keep_safe"), " ", html("a", { href: "#/me" }, t("season.make_key"))),
  ];
}

/** Where the visitor stands, or how she links her phone. @param {SeasonController} season */
function ownParts(season) {
  const { view, own, isOrganiser, people } = season;
  if (own) {
    const words = t(own.status === "guest" ? "self.guest" : "self.points", inPoints(own.points));
    const [href, place] = [`#/member/${view.id}/${own.member}`, html("b", {}, placeText(own))];
    const row = linkRow(href, place, printable(own.name), html("small", {}, words));
    return [html("ul", { class: "matches" }, html("li", {}, row))];
  }
  if (isOrganiser || !people.some(isFree)) return [];
  const start = button(t("linking.start"), () => openWhoAmI(season), "primary");
  return waitingParts(season) ?? [html("p", {}, t("linking.invitation")), start];
}

/** @param {SeasonController} season */
function tableParts({ view, own }) {
  if (!view.standings.length) return [html("p", {}, t("season.no_members")), ...howItCounts(view)];
  const table = seasonTable(view.standings, (who) => memberLink(view.id, who), { own });
  table.createCaption().textContent = progressText(view);
  return [table, ...howItCounts(view)];
}

/** @param {Season["nights"]} nights */
const nightList = (nights) => html("ul", { class: "matches" }, ...nights.map(nightLine));

/** Drawing a part anew would lose a press, and each score of a night may come as a change. @param {Element} element @param {Child[]} parts */
function update(element, parts) {
  const drawn = fill(html("div"), ...parts);
  fillIfChanged(element, drawn.innerHTML, () => [...drawn.childNodes]);
}

/** @param {AbortSignal} signal @param {string} id @param {string} chosen a tab */
export function seasonScreen(signal, id, chosen) {
  const season = new SeasonController(signal, id, draw);
  const [requests, members] = [requestList(season), membersTab(season)];
  const [header, steps] = [html("header"), html("div", { class: "commands next-steps" })];
  const own = html("section", { class: "card own", "aria-live": "polite" });
  const tonight = html("section", { class: "card tonight" });
  const [chooser, content] = [html("div", { class: "tabs" }), html("div", { class: "stack" })];
  let tab = TABS.includes(chosen) ? chosen : TABS[0];

  function draw() {
    const open = openNights(season.view);
    update(header, heading(season));
    requests.draw();
    update(tonight, [open.length > 0 && nightList(open)]);
    update(steps, nextSteps(season));
    update(own, ownParts(season));
    const textOf = (/** @type {string} */ one) => t(`season.tab_${one}`);
    fillIfChanged(chooser, TABS, () => [choice(t("matches.show"), TABS, textOf, tab, choose)]);
    drawTab();
  }

  /** @param {string} one */
  function choose(one) {
    tab = one;
    rewriteAddress(`${season.route}/${tab}`);
    drawTab();
  }

  function drawTab() {
    const { nights } = season.view;
    if (tab === "table") update(content, tableParts(season));
    else if (tab === "nights")
      update(content, [nights.length ? nightList(nights) : html("p", {}, t("season.no_nights"))]);
    else {
      fillIfChanged(content, tab, () => [members.element]);
      members.draw();
    }
  }

  const main = html(
    "main",
    { class: "tournament season" },
    html("a", { href: "#/tournaments" }, t("season.all")),
    ...[header, season.status.element, requests.element, tonight, steps, own],
    ...[season.notice.element, chooser, content],
  );
  return page("", main);
}
