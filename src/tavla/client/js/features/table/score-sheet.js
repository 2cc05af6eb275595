// The score sheet: the two players, and the moves of this game.

import { chip } from "../../components/colour-chip.js";
import { html } from "../../ui/dom.js";
import { clockText, nameOf, writtenPlay } from "../../ui/match-text.js";
import { settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";

/** @param {View} view @param {Sides} sides @param {number} player @param {HTMLElement} clock */
export function playerCard(view, sides, player, clock) {
  const { setup, score, phase } = view;
  const pips = sides[player].reduce((sum, count, point) => sum + count * point, 0);
  const { level, mine } = setup.seats[player];
  const away = !mine && view.seats[player].ready && !view.seats[player].present;
  const onRoll = view.player === player && (phase === "roll" || phase === "play");
  return html(
    "div",
    { class: `player seat-${player}`, "aria-current": onRoll && "true" },
    chip(player),
    html("strong", {}, nameOf(setup, player)),
    html(
      "div",
      {},
      level ? html("small", { class: "level" }, t(`level.${level}`)) : null,
      away
        ? html("small", { class: "away" }, t("player.away"))
        : settings.pips && html("small", { class: "pips" }, t("player.pips", { count: pips })),
      view.clock && clock,
    ),
    html("p", { class: "score" }, html("b", {}, `${score[player]}`), `/${setup.length}`),
  );
}

/** A match's length and options, as short phrases. @param {Setup} setup */
export const matchTerms = (setup) =>
  [
    t("match.length", { count: setup.length }),
    setup.hit_and_run && t("setup.hit_and_run"),
    setup.clock && clockText(setup.clock),
    setup.teaching && t("match.teaching"),
  ].filter(Boolean);

/** @param {View} view */
export function matchLine({ setup, game, assisted, watchers }) {
  const notes = [
    t("match.game", { number: game }),
    ...matchTerms(setup),
    assisted && t("match.assisted"),
    watchers > 0 && t("match.watchers", { count: watchers }),
  ];
  return html("p", { class: "match-line" }, notes.filter(Boolean).join(" · "));
}

/** Both players' moves, in the board's numbering. @param {View} view @param {number} numbering */
export function moveList({ turns }, numbering) {
  const rows = turns.map((turn) =>
    html(
      "li",
      {},
      chip(turn.player),
      html("span", { class: "roll" }, turn.roll.join("-")),
      html("span", { class: "play" }, writtenPlay(turn, numbering)),
    ),
  );
  const label = t("match.moves");
  return html(
    "div",
    { class: "moves", role: "region", tabindex: 0, "aria-label": label },
    html("ol", {}, ...rows),
  );
}
