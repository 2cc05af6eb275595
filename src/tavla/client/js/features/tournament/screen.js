// A tournament on a phone or a laptop, for its organisers, its players and anyone who looks on.

import { groupsOutlook } from "../../components/club/terms-words.js";
import { page } from "../../components/page/page.js";
import { steadyList } from "../../components/page/steady-list.js";
import { rewriteAddress } from "../../ui/address.js";
import { fill, fillIfChanged, html } from "../../ui/dom.js";
import { dotted, listed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { askFirst, button, choice, iconButton, paragraphs } from "../../ui/widgets.js";
import { drawParts, showOpenRound } from "./bracket.js";
import { consentCard } from "./consent.js";
import { TournamentController } from "./controller.js";
import { entrantsTab } from "./entrants.js";
import { requestRow } from "./joining.js";
import { logTab } from "./log.js";
import { matchOpener } from "./match-dialog.js";
import { matchesTab } from "./matches.js";
import { openLink, openMenu } from "./menu.js";
import { ownCard } from "./own-card.js";
import { isDisputed } from "./rated.js";
import { standingsParts } from "./standings.js";
import { areFinal, honours, nameText, termsText } from "./words.js";

/** After the draw, beside the matches. @type {Record<Tournament["terms"]["format"], string[]>} */
const TABLES = {
  knockout: ["draw"],
  league: ["standings"],
  swiss: ["standings"],
  groups: ["standings", "draw"],
};

/** @param {TournamentController} tournament */
function heading(tournament) {
  const { view } = tournament;
  const names = listed(view.organisers.flatMap((one) => (one.name ? nameText(one) : [])));
  const reach = tournament.isOrganiser && t(view.listed ? "listing.listed" : "listing.by_link");
  return [
    html("h1", {}, printable(view.name)),
    iconButton("menu", t("menu.title"), () => openMenu(tournament)),
    html("small", {}, dotted([termsText(view), names && t("tournament.by", { names }), reach])),
    ...honours(view).map((line) => html("p", { class: "honour" }, line)),
  ];
}

/** How to start it, or to take it over. @param {TournamentController} tournament */
function organising(tournament) {
  const { view, isOrganiser, entry } = tournament;
  if (view.void) return [html("h2", {}, t("tournament.void")), t("oversight.voided")];
  if (view.heirs) {
    const takeOver = button(t("organisers.take_over"), () => tournament.act({ kind: "take_over" }));
    return [t(`organisers.left_to_${view.heirs}`), view.heirs === "entrants" && entry && takeOver];
  }
  if (!isOrganiser || view.phase !== "entry") return [];
  const start = { label: t("start.draw"), run: () => tournament.act({ kind: "start" }) };
  const { terms, name, standings } = view;
  const groups = terms.format === "groups" && groupsOutlook({ ...terms, name }, standings.length);
  const ask = () => askFirst(start.label, start, `${termsText(view)}.`, groups, t("start.detail"));
  const links = [
    button(t("link.tournament"), () => openLink(tournament, "tournament")),
    button(t("link.tv"), () => openLink(tournament, "tv")),
  ];
  return [
    t(view.season ? "start.entry_night" : "start.entry"),
    html("div", { class: "actions" }, ...links),
    button(start.label, ask, "primary"),
  ];
}

/** @param {AbortSignal} signal @param {string} id @param {string} chosen a tab */
export function tournamentScreen(signal, id, chosen) {
  /** Its names do not stay on a page that was open. @returns {unknown} */
  const deleted = () => fill(main, back, tournament.status.element);
  const tournament = new TournamentController(signal, id, draw, deleted);
  const [requests, matches] = [steadyList(requestRow(tournament), 0), matchesTab(tournament)];
  const [header, starting] = [html("header"), html("section", { class: "card" })];
  const own = html("section", { class: "card own", "aria-live": "polite" });
  const consent = consentCard(tournament);
  const back = html("a", { href: "#/tournaments" }, t("tournament.all"));
  const disputes = button("", showDisputed, "disputes warning");
  disputes.hidden = true;
  const [chooser, content] = [html("div", { class: "tabs" }), html("div", { class: "stack" })];
  /** It stays between changes, and with it how far it is scrolled. */
  const draws = html("div", { class: "draws", tabindex: 0 });
  /** @type {ReturnType<typeof logTab> | undefined} */
  let log;

  function draw() {
    const { view, isOrganiser, entry } = tournament;
    if (view.season) {
      back.href = `#/season/${view.season.id}`;
      back.textContent = printable(view.season.name);
    }
    fill(header, ...heading(tournament));
    // Its buttons act on what it shows, so it may stay for as long as that does.
    const card = fill(html("div"), ...ownCard(tournament));
    const hers = entry && view.pairings.filter(({ entrants }) => entrants.includes(entry.entrant));
    fillIfChanged(own, [card.textContent, hers ?? view.standings], () => [...card.childNodes]);
    consent.draw();
    main.classList.toggle("void", view.void);
    const count = isOrganiser ? view.pairings.filter(isDisputed).length : 0;
    disputes.hidden = !count;
    disputes.textContent = t("matches.disputes", { count });
    requests.show(isOrganiser ? view.requests : []);
    fill(starting, ...paragraphs(organising(tournament)));
    // Another's result must not take the keyboard's place in the list or the draw.
    const focused = document.activeElement?.closest("[data-pairing]")?.getAttribute("data-pairing");
    drawTabs();
    if (!focused) return;
    const match = `[data-pairing="${focused}"]`;
    const again = content.querySelector(`button${match}, ${match} > button`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  /** @param {string} tab */
  function choose(tab) {
    chosen = tab;
    rewriteAddress(`#/tournament/${id}/${tab}`);
    drawTabs();
    if (tab === "draw") showOpenRound(draws);
  }

  function showDisputed() {
    matches.showDisputed();
    chooser.querySelector("input")?.click(); // Matches is the first
    chooser.scrollIntoView({ block: "center" });
  }

  function drawTabs() {
    const { phase, terms } = tournament.view;
    const drawn = phase === "entry" ? [] : ["matches", ...TABLES[terms.format]];
    const tabs = [...drawn, "entrants", "log"];
    const tab = tabs.includes(chosen) ? chosen : tabs[+(phase === "over")];
    fillIfChanged(chooser, [tabs, phase], () => [
      choice(t("matches.show"), tabs, (one) => t(`tab.${one}`), tab, choose),
    ]);
    // A part that stays is not taken out, which would close its list or reset its scrolling.
    const parts = partsOf(tab);
    for (const old of [...content.children]) if (!parts.some((part) => part === old)) old.remove();
    content.append(...parts.filter((part) => part.parentNode !== content));
  }

  /** @param {string} tab */
  function partsOf(tab) {
    const { view, entry } = tournament;
    if (tab === "entrants") return entrantsTab(tournament);
    if (tab === "matches") {
      matches.draw();
      return [matches.element];
    }
    if (tab === "log") {
      log?.refresh();
      log ??= logTab(tournament);
      return [log.element];
    }
    const table = () => standingsParts(view, entry?.entrant);
    if (tab !== "draw") return table();
    fill(draws, ...drawParts(view, entry?.entrant, matchOpener(tournament)));
    return [draws, ...(areFinal(view) && view.terms.format === "knockout" ? table() : [])];
  }

  addEventListener("me", () => tournament.connection.view && draw(), { signal });
  const hers = [consent.element, own, tournament.ownScores.element];
  const top = [back, header, tournament.status.element, ...hers, requests.element, starting];
  const main = html(
    "main",
    { class: "tournament" },
    ...top,
    disputes,
    tournament.notice.element,
    chooser,
    content,
  );
  return page("", main);
}
