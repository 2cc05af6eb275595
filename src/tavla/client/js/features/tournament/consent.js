// Asks a linked entrant to agree to a tournament's terms, and marks what has changed in them.

import { termsNotes } from "../../components/club/terms-words.js";
import { isPutAway, putAway, storedMap } from "../../components/page/call-memory.js";
import { steadyList } from "../../components/page/steady-list.js";
import { html } from "../../ui/dom.js";
import { store } from "../../ui/storage.js";
import { dotted, listed, t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";
import { waitingScores } from "./rated.js";

/** @import { TournamentController } from "./controller.js" */

/** @typedef {{terms: Tournament["terms"], longest: number}} Stakes */

/** By season or tournament, the terms that this browser last showed her with nothing to agree to. */
const MEMORY = "tavla.agreed.1";
const KEPT = 20;

/** The top bar asks the same, and one answer puts both away. @param {Tournament} view */
const callOf = ({ id, terms_version }) => ({ id: `${id}/consent`, version: `${terms_version}` });

/** @param {Stakes} stakes */
function notesOf({ terms, longest }) {
  const isLonger = longest > Math.max(terms.length, terms.semi_final_length ?? 0);
  const more = [
    isLonger && t("consent.round", { count: longest }),
    terms.rated && t("lobby.rated"),
  ];
  return [...termsNotes(terms), ...more.flatMap((note) => note || [])];
}

/** @param {TournamentController} tournament */
export function consentCard(tournament) {
  /** @param {{id: string, version: number, now: string[], before?: string[], scores: string[]}} terms */
  function content({ version, now, before, scores }) {
    const gone = before?.filter((note) => !now.includes(note)) ?? [];
    const added = before ? now.filter((note) => !before.includes(note)) : [];
    const notes = now.map((note) => html("span", { class: added.includes(note) && "new" }, note));
    const agree = () => tournament.act({ kind: "agree", terms_version: version });
    const decline = () => {
      putAway(callOf(tournament.view));
      element.open = false;
      element.querySelector("summary")?.focus();
    };
    return [
      html("h2", {}, t(added.length + gone.length ? "consent.changed" : "consent.title")),
      html("p", { class: "terms" }, ...notes),
      gone.length > 0 && html("small", {}, t("consent.before", { terms: dotted(gone) })),
      html("small", {}, t("consent.detail")),
      scores.length > 0 &&
        html("small", { class: "warning" }, t("consent.scores", { scores: listed(scores) })),
      html(
        "div",
        { class: "actions" },
        button(t("consent.agree"), agree, "primary binding"),
        button(t("consent.decline"), decline),
      ),
      html("small", {}, t(tournament.view.season ? "consent.free_night" : "consent.free")),
    ];
  }
  // In a steady list, a press that was meant for the terms before does not agree to these.
  const list = steadyList(content, 0);
  list.element.classList.add("card");
  const summary = html("summary", {}, t("consent.unrated"));
  const element = html("details", { class: "consent", hidden: true }, summary, list.element);
  /** The version of the terms that she has been asked about. */
  let asked = -1;

  function draw() {
    const { view, entry } = tournament;
    element.hidden = !(tournament.mayWithdraw && entry?.must_agree);
    if (!entry || !tournament.mayWithdraw) return;
    const longest = view.pairings.reduce((most, { length }) => Math.max(most, length), 0);
    const stakes = { terms: view.terms, longest };
    const [key, memory] = [view.season?.id ?? view.id, storedMap(MEMORY)];
    /** @type {Stakes | undefined} */
    const earlier = memory.get(key);
    if (element.hidden) {
      memory.delete(key);
      store(MEMORY, JSON.stringify([...memory, [key, stakes]].slice(-KEPT)));
      return;
    }
    const version = view.terms_version;
    if (asked !== version) element.open = !isPutAway(callOf(view));
    asked = version;
    const [now, before] = [notesOf(stakes), earlier && notesOf(earlier)];
    list.show([{ id: view.id, version, now, before, scores: waitingScores(view, entry) }]);
  }
  return { element, draw };
}
