// The score sheet: the two players, and the moves of this game.

import { chip } from "../../../components/colour-chip.js";
import { avatar } from "../../../components/players/avatar.js";
import { profileLink } from "../../../components/players/player-label.js";
import { pipsOf } from "../../../model/position.js";
import { marked } from "../../../ui/bot-mark.js";
import { fill, fillIfChanged, html } from "../../../ui/dom.js";
import { nameOf, setupText, writtenPlay } from "../../../ui/match-text.js";
import { settings } from "../../../ui/settings.js";
import { dotted, signed, t } from "../../../ui/text.js";

/** @import { People } from "../state.js" */

/** The matches that each has won against the other, if any. @param {People} [people] */
export function tallyText(people) {
  const [first, second] = people?.tally ?? [];
  return first || second ? t("match.tally", { first, second }) : "";
}

/** @param {People} [people] */
export const tallyLine = (people) =>
  tallyText(people) && html("p", { class: "tally" }, tallyText(people));

/** What a rated match has done to the visitor's rating. @param {People} [people] */
export function changeText(people) {
  const [player, change] = [people?.players[0], people?.changes[0]];
  if (!player || typeof change !== "number") return "";
  return t("result.rating", { change: signed(change, 0), rating: Math.round(player.rating) });
}

/**
 * A name, which leads to its player's profile, with her rating and her side of the tally.
 * @param {View} view @param {number} seat @param {People} [people]
 */
function nameLine({ setup, rated }, seat, people) {
  const [player, change] = [people?.players[seat], people?.changes[seat]];
  const name = html("strong", {}, marked(nameOf(setup, seat), setup.seats[seat].bot));
  const rating = player?.name && (rated || player.experience > 0) && Math.round(player.rating);
  const href = player && profileLink(player);
  const tally = tallyText(people);
  const wins = { class: "wins", role: "img", "aria-label": tally };
  return html(
    "p",
    { class: "name" },
    href ? html("a", { href }, name) : name,
    !!rating && html("small", { class: "rating", title: t("players.rating") }, `${rating}`),
    typeof change === "number" && html("small", { class: "change" }, signed(change, 0)),
    tally && html("small", wins, `${people?.tally?.[seat]}`),
  );
}

/**
 * @param {View} view @param {number} player
 * @param {{sides: Sides, people?: People, clock: HTMLElement, bubble: Child}} parts
 */
export function playerCard(view, player, { sides, people, clock, bubble }) {
  const { setup, score, phase } = view;
  const pips = pipsOf(sides[player]);
  const { level, mine, deleted } = setup.seats[player];
  const { ready, present } = view.seats[player];
  const away = !mine && !deleted && !setup.slow && ready && !present;
  const onRoll = view.player === player && (phase === "roll" || phase === "play");
  // A mars can take the winner past the match's length.
  const goal = phase !== "over" && html("span", {}, `/${setup.length}`);
  const person = people?.players[player];
  return html(
    "div",
    { class: `player seat-${player}`, "aria-current": onRoll && "true" },
    fill(chip(player), person && avatar(person)),
    nameLine(view, player, people),
    html(
      "div",
      {},
      level ? html("small", { class: "level" }, t(`level.${level}`)) : null,
      away
        ? html("small", { class: "away" }, t("player.away"))
        : settings.pips && html("small", { class: "pips" }, t("player.pips", { count: pips })),
      view.clock && clock,
    ),
    html("p", { class: "score" }, html("b", {}, `${score[player]}`), goal),
    bubble,
  );
}

/** @param {View} view */
export function matchLine(view) {
  const { game, assisted, watchers, chains } = view;
  const notes = [
    t("match.game", { number: game }),
    setupText(view),
    !!chains?.uncovered && t("dice.gaps", { count: chains.uncovered }),
    assisted && t("match.assisted"),
    watchers > 0 && t("match.watchers", { count: watchers }),
  ];
  return html("p", { class: "match-line" }, dotted(notes));
}

/** Both players' moves. The list is long, and most redraws leave it as it is. */
export class MoveList {
  #rows = html("ol");
  element = html(
    "div",
    { class: "moves", role: "region", tabindex: 0, "aria-label": t("match.moves") },
    this.#rows,
  );

  /** @param {View} view @param {number} numbering the board's */
  show({ turns }, numbering) {
    fillIfChanged(this.#rows, [turns, numbering, settings.colour], () =>
      turns.map((turn) =>
        html(
          "li",
          {},
          chip(turn.player),
          html("span", { class: "roll" }, turn.roll.join("-")),
          html("span", { class: "play" }, writtenPlay(turn, numbering)),
        ),
      ),
    );
    return this.element;
  }
}
