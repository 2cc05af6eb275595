// The first screen: the board, one press to play, the ways to learn and to a real board, and the
// matches so far. Only people who wait for her come before the board.

import { startAtOnce } from "../../components/matches/start-match.js";
import { tournamentList } from "../../components/matches/tournament-list.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { hasClub, isOwner, isStranger, me } from "../../components/players/me.js";
import { onDevice } from "../../model/place.js";
import { retryRequest } from "../../net/backend.js";
import { fill, html } from "../../ui/dom.js";
import { finishedLessons } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button, icon } from "../../ui/widgets.js";
import { chosenSetup, chosenText } from "./chosen-setup.js";
import { matchHistory } from "./match-history.js";
import { picture } from "./picture.js";

/** Where there is no club, as on a device, none of this is loaded. @param {AbortSignal} signal */
function company(signal) {
  const element = html("div", { class: "company", hidden: true });
  import("./company.js").then(({ showCompany }) => showCompany(element, signal), console.warn);
  return element;
}

function deviceNotes() {
  const element = html("div", { class: "device-notes" });
  import("./device-notes.js").then(
    async (notes) => fill(element, ...(await notes.deviceNotes())),
    console.warn,
  );
  return element;
}

/** For the owner: a link to his page, which says whether others can get in. */
function accessLink(/** @type {AbortSignal} */ signal) {
  const link = html("a", { href: "#/owner" }, t("access.home_closed"));
  retryRequest("POST /api/owner/access", { body: {}, signal }).then((view) => {
    if (view?.network.length || view?.public_link) link.textContent = t("access.home_open");
  });
  return link;
}

/** The terms of Play, in a line that opens them. @param {AbortSignal} signal @param {() => Promise<unknown>} open */
function termsLine(signal, open) {
  const element = button("", open, "chosen");
  element.setAttribute("aria-haspopup", "dialog");
  const draw = () => fill(element, html("span", {}, chosenText()), icon("edit"));
  addEventListener("settings", draw, { signal });
  return draw();
}

function doors() {
  const count = finishedLessons().length;
  const learn = count ? t("home.lessons_done", { count }) : t("home.learn");
  /** @param {"learn" | "board"} name @param {string} title @param {string} caption */
  const door = (name, title, caption) =>
    html(
      "a",
      { href: `#/${name}` },
      icon(name),
      html("strong", {}, title),
      html("small", {}, caption),
    );
  return html(
    "div",
    { class: "doors" },
    door("learn", t("nav.learn"), learn),
    door("board", t("home.board"), t("home.board_detail")),
  );
}

/** For those who know backgammon or doubt the dice, and for whoever is the first of a club. @param {AbortSignal} signal */
function footer(signal) {
  const note = (/** @type {string} */ key) =>
    html("small", {}, html("b", {}, t(key)), " ", t(`${key}_detail`));
  const hasNoClub = !onDevice && !isStranger() && !hasClub();
  const links = html(
    "div",
    {},
    hasNoClub && html("a", { href: "#/lobby" }, t("home.club")),
    hasNoClub && html("a", { href: "#/tournaments" }, t("tournament.home")),
    isOwner && accessLink(signal),
  );
  return html("footer", {}, note("home.rules"), note("home.dice"), links);
}

/**
 * @param {AbortSignal} signal @param {Host} host
 * @param {() => Promise<typeof import("./terms-dialog.js") | void>} loadTerms
 * @param {Offline} [offline]
 */
export function homeScreen(signal, host, loadTerms, offline) {
  const notice = new Notice();
  const start = () => startAtOnce(added.host ?? host, chosenSetup(), signal).catch(notice.catch);
  const play = button(t("action.play"), start, "primary");
  const pressPlay = () => play.click();
  const added = offline?.home(signal, host, play) ?? {};
  if (added.host) loadTerms(); // now, since Play must work once the club's server is away
  const terms = termsLine(signal, async () => {
    const dialog = await loadTerms();
    if (!signal.aborted) dialog?.openTerms(host, pressPlay);
  });
  const board = picture(signal, host, pressPlay);
  const history = matchHistory(signal, board.update);
  if (added.matches) history.element.prepend(added.matches);
  const invitation = html(
    "div",
    { class: "invitation" },
    html("h1", {}, t("home.headline")),
    html("p", {}, t("home.detail")),
    html("div", { class: "start" }, play, terms),
    notice.element,
    doors(),
    added.underPlay,
    hasClub() && !isStranger() && company(signal),
    added.underOptions,
    onDevice && deviceNotes(),
  );
  const main = html(
    "main",
    {},
    history.turns,
    me && tournamentList(t("tournament.yours"), { over: false, mine: true }, signal).element,
    html("div", { class: "hero" }, board.element, invitation),
    history.element,
    footer(signal),
  );
  return page("home", main);
}
