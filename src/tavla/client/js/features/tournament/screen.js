// A tournament on a phone or a laptop, for its organisers, its players and anyone who looks on.

import { page } from "../../components/page/page.js";
import { steadyList } from "../../components/page/steady-list.js";
import { me } from "../../components/players/me.js";
import { fill, html } from "../../ui/dom.js";
import { dotted, listed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { askFirst, button, choice, iconButton } from "../../ui/widgets.js";
import { bracket, roundsOf } from "./bracket.js";
import { TournamentController } from "./controller.js";
import { entrantsTab, requestRow } from "./entrants.js";
import { logTab } from "./log.js";
import { matchesTab } from "./matches.js";
import { openLink, openMenu } from "./menu.js";
import { ownCard } from "./own-card.js";
import { standingsTable, tieBreaks } from "./standings.js";
import { honours, termsText } from "./words.js";

export class TournamentScreen {
  #header = html("header");
  #own = html("section", { class: "card own", "aria-live": "polite" });
  #starting = html("section", { class: "card" });
  #tabs = html("div", { class: "tabs" });
  #content = html("div", { class: "stack" });
  /** It stays between changes, and with it how far it is scrolled. */
  #draws = html("div", { class: "draws", tabindex: 0 });
  /** @type {ReturnType<typeof logTab> | undefined} */
  #log;
  #offeredTabs = "";
  #ownDrawn = "";
  #tab;
  #tournament;
  #requests;
  #matches;

  /** @param {AbortSignal} signal @param {string} id @param {string} tab */
  constructor(signal, id, tab) {
    const tournament = new TournamentController(signal, id, () => this.#draw());
    this.#tab = tab;
    this.#tournament = tournament;
    this.#requests = steadyList(requestRow(tournament), 0);
    this.#matches = matchesTab(tournament);
    const main = html(
      "main",
      { class: "tournament" },
      html("a", { href: "#/tournaments" }, t("tournament.all")),
      this.#header,
      tournament.status.element,
      this.#own,
      this.#requests.element,
      this.#starting,
      tournament.notice.element,
      this.#tabs,
      this.#content,
    );
    this.element = page("", main).element;
    addEventListener("me", () => tournament.connection.view && this.#draw(), { signal });
  }

  #draw() {
    const tournament = this.#tournament;
    const { view, isOrganiser } = tournament;
    const names = listed(view.organisers.flatMap(({ name }) => name || []));
    fill(
      this.#header,
      html("h1", {}, printable(view.name)),
      iconButton("menu", t("menu.title"), () => openMenu(tournament)),
      html("small", {}, dotted([termsText(view), names && t("tournament.by", { names })])),
      ...honours(view).map((line) => html("p", { class: "honour" }, line)),
    );
    // Its buttons act on what it shows, so it may stay for as long as that does.
    const own = fill(html("div"), ...ownCard(tournament));
    const hers = view.pairings.filter(({ entrants }) =>
      entrants.includes(tournament.entry?.entrant ?? -1),
    );
    const drawn = own.textContent + JSON.stringify(tournament.entry ? hers : view.standings);
    if (this.#ownDrawn !== drawn) fill(this.#own, ...own.childNodes);
    this.#ownDrawn = drawn;
    this.#requests.show(isOrganiser ? view.requests : []);
    const mayStart = isOrganiser && view.phase === "entry";
    fill(this.#starting, ...(mayStart ? this.#startCard() : this.#takeOverCard()));
    this.#drawTabs();
  }

  #takeOverCard() {
    const tournament = this.#tournament;
    const { heirs } = tournament.view;
    if (!heirs) return [];
    const run = () => tournament.act({ kind: "take_over" });
    return [
      html("p", {}, t(`organisers.left_to_${heirs}`)),
      (heirs === "players" ? me : tournament.entry) && button(t("organisers.take_over"), run),
    ];
  }

  #startCard() {
    const tournament = this.#tournament;
    const run = () => tournament.act({ kind: "start" });
    const ask = () =>
      askFirst(
        t("start.draw"),
        { label: t("start.draw"), run },
        `${termsText(tournament.view)}.`,
        t("start.detail"),
      );
    return [
      html("p", {}, t("start.entry")),
      html(
        "div",
        { class: "actions" },
        button(t("link.tournament"), () => openLink(tournament, "tournament")),
        button(t("link.tv"), () => openLink(tournament, "tv")),
      ),
      button(t("start.draw"), ask, "primary"),
    ];
  }

  #drawTabs() {
    const { id, phase, terms } = this.#tournament.view;
    const table = terms.format === "knockout" ? "draw" : "standings";
    const tabs = phase === "entry" ? ["entrants", "log"] : ["matches", table, "entrants", "log"];
    const tab = tabs.includes(this.#tab) ? this.#tab : tabs[+(phase === "over")];
    if (this.#offeredTabs !== `${tabs} ${phase}`) {
      this.#offeredTabs = `${tabs} ${phase}`;
      const choose = (/** @type {string} */ chosen) => {
        this.#tab = chosen;
        history.replaceState(null, "", `#/tournament/${id}/${chosen}`);
        this.#drawTabs();
      };
      const textOf = (one = "") => t(`tab.${one}`);
      fill(this.#tabs, choice(t("matches.show"), tabs, textOf, tab, choose));
    }
    // A part that stays is not taken out, which would close its list or reset its scrolling.
    const parts = this.#partsOf(tab);
    for (const old of [...this.#content.children])
      if (!parts.some((part) => part === old)) old.remove();
    this.#content.append(...parts.filter((part) => part.parentNode !== this.#content));
  }

  /** @param {string} tab */
  #partsOf(tab) {
    const tournament = this.#tournament;
    const { view, entry } = tournament;
    if (tab === "entrants") return entrantsTab(tournament);
    if (tab === "matches") {
      this.#matches.draw();
      return [this.#matches.element];
    }
    if (tab === "log") {
      this.#log?.refresh();
      this.#log ??= logTab(tournament);
      return [this.#log.element];
    }
    const table = [standingsTable(view, view.standings, entry?.entrant), tieBreaks(view)];
    if (tab === "standings") return table;
    const draws = [roundsOf(view, "main"), roundsOf(view, "consolation")].filter(
      (rounds) => rounds.length,
    );
    fill(this.#draws, ...draws.map((rounds) => bracket(view, rounds, entry?.entrant)));
    return [this.#draws, ...(view.phase === "over" ? table : [])];
  }
}
