// A tournament's matches as a list: those under way, or those of one round or of one entrant.

import { byName } from "../../components/club/member-names.js";
import { lengthList } from "../../components/matches/match-fields.js";
import { fill, fillIfChanged, html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { aside, button, dropdown, field } from "../../ui/widgets.js";
import { matchOpener, notesToCome } from "./match-dialog.js";
import { playOnline } from "./own-card.js";
import { disputeText, isDisputed } from "./rated.js";
import {
  byRound,
  currentPairings,
  groupName,
  isDecided,
  isMatch,
  isOverdue,
  nameText,
  placeText,
  reportText,
  resultText,
  roundName,
  sideLabel,
} from "./words.js";

/** @import { TournamentController } from "./controller.js" */

const NOW = "now";

/** @param {TournamentController} tournament @param {Pairing} pairing */
function row(tournament, pairing) {
  const { outcome, winner, table, table_score } = pairing;
  const { view } = tournament;
  const notes = outcome
    ? [roundName(view, pairing)]
    : [placeText(pairing), ...notesToCome(view, pairing)];
  const small = dotted([...notes, reportText(pairing), disputeText(pairing)]);
  const names = [0, 1].map((side) =>
    html("span", { class: winner === side && "won" }, sideLabel(pairing, side)),
  );
  const content = [
    html(
      "div",
      {},
      html("p", {}, names[0], " – ", names[1]),
      html("small", { class: (isOverdue(pairing) || isDisputed(pairing)) && "warning" }, small),
    ),
    html("b", {}, resultText(pairing) || table_score?.join("–")),
  ];
  const onclick = matchOpener(tournament)(pairing);
  return html(
    "li",
    { "data-pairing": pairing.id },
    onclick ? html("button", { onclick }, ...content) : html("div", {}, ...content),
    table
      ? html("a", { href: `#/table/${table}` }, t("pairing.table"))
      : tournament.isHersToPlay(pairing) &&
          tournament.isLinked(pairing) &&
          button(t("own.play_online"), () => playOnline(tournament, pairing)),
  );
}

/** The value of a `datetime-local` field. @param {number} seconds */
function localTime(seconds) {
  const offset = new Date(seconds * 1000).getTimezoneOffset() * 60;
  return new Date((seconds - offset) * 1000).toISOString().slice(0, 16);
}

/** @param {TournamentController} tournament @param {Pairing} first of its round */
function openRound(tournament, first) {
  const { draw, round } = first;
  let { length } = first;
  const value = first.deadline ? localTime(first.deadline) : "";
  const until = html("input", { type: "datetime-local", value, max: "2200-01-01T00:00" });
  const deadline = () => (until.value ? new Date(until.value).getTime() / 1000 : null);
  tournament.openForm(roundName(tournament.view, { draw, round }), (command, notice) => [
    lengthList(t("setup.length"), length, (count) => {
      length = count;
    }),
    tournament.view.terms.rated && aside(t("round.longer")),
    field(t("round.deadline"), until),
    aside(t(tournament.view.terms.online ? "round.deadline_online" : "round.deadline_boards")),
    notice,
    command(
      t("names.save"),
      () => ({ kind: "round", draw, round, length, deadline: deadline() }),
      "primary",
    ),
  ]);
}

/** It keeps its choice, and its drop-down list while that stays the same. @param {TournamentController} tournament */
export function matchesTab(tournament) {
  const chooser = html("div", { class: "match-choice" });
  const list = html("div", { class: "match-rows" });
  let chosen = "";
  /** How often the choice was made from outside, after which the list must show it. */
  let jumps = 0;
  /** By match, the version at which it was first seen decided, so that a corrected row stays in sight. */
  const firstSeen = new Map();

  function choose(key = "") {
    chosen = key;
    draw();
  }

  function showDisputed() {
    jumps++;
    choose("disputed");
  }

  function draw() {
    const { view } = tournament;
    const rounds = byRound(view.pairings);
    const names = byName(view.standings);
    const disputed = view.pairings.filter(isDisputed);
    const groups = [...new Set(view.standings.flatMap(({ group }) => group ?? []))];
    const options = Object.fromEntries([
      [NOW, t("matches.now")],
      ["results", t("matches.results")],
      ...(disputed.length ? [["disputed", t("matches.disputed")]] : []),
      ...groups.sort((one, other) => one - other).map((n) => [`group ${n}`, groupName(n)]),
      ...rounds.map(([{ draw, round }], n) => [`round ${n}`, roundName(view, { draw, round })]),
      ...names.map((entry) => [`entrant ${entry.entrant}`, nameText(entry)]),
    ]);
    const shown = chosen in options ? chosen : view.phase === "over" || view.void ? "results" : NOW;
    fillIfChanged(chooser, [options, view.phase, view.void, jumps], () => [
      dropdown(t("matches.show"), Object.keys(options), (key) => options[key], shown, choose),
    ]);
    const [sort, number] = shown.split(" ");
    const decided = view.pairings.filter((one) => isDecided(one) && isMatch(one));
    for (const { id, version } of decided) if (!firstSeen.has(id)) firstSeen.set(id, version);
    const pairings = {
      now: currentPairings(view),
      results: decided
        .sort((one, other) => firstSeen.get(other.id) - firstSeen.get(one.id))
        .slice(0, 200),
      disputed,
      group: view.pairings.filter((one) => one.group === +number && isMatch(one)),
      round: rounds[+number]?.filter(({ entrants }) => entrants.some((id) => id !== 0)),
      entrant: view.pairings.filter(({ entrants }) => entrants.includes(+number)),
    }[sort];
    const edit = () => openRound(tournament, rounds[+number][0]);
    fill(
      list,
      sort === "round" && tournament.isOrganiser && button(t("round.edit"), edit),
      sort === NOW && tournament.isOrganiser && aside(t("matches.tap")),
      sort === "disputed" && tournament.isOrganiser && aside(t("matches.disputed_detail")),
      pairings?.length
        ? html("ul", {}, ...pairings.map((pairing) => row(tournament, pairing)))
        : html("p", {}, t("matches.none")),
    );
  }

  return { element: html("div", { class: "stack" }, chooser, list), draw, showDisputed };
}
