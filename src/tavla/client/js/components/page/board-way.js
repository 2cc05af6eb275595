// The choice of the way round that the board is drawn, from small pictures.

import { BAR } from "../../model/points.js";
import { START } from "../../model/position.js";
import { range } from "../../model/range.js";
import { html, svg } from "../../ui/dom.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button, choice, openDialog, toggle } from "../../ui/widgets.js";

/** Every way in which a board can lie before a player: her colour, and the side of her home. */
const WAYS = ["white.left", "white.right", "black.left", "black.right"];

/** The opening position, with a house in the player's home. @param {string} way */
export function wayPicture(way) {
  const [colour, home] = way.split(".");
  /** @param {number} spot @param {number} count @param {string} kind */
  const stack = (spot, count, kind) => {
    const column = spot > 12 ? spot - 13 : 12 - spot;
    const cx = 6 + 6 * column + (column > 5 ? 4 : 0);
    const height = (n = 0) => (spot > 12 ? 1 + 5 * n : 61 - 5 * n);
    return range(1, count).map((n) => svg("circle", { class: kind, cx, cy: height(n), r: 2.8 }));
  };
  const checkers = Object.entries(START).flatMap(([point, count]) => [
    ...stack(Number(point), count, colour),
    ...stack(BAR - Number(point), count, colour === "white" ? "black" : "white"),
  ]);
  return svg(
    "svg",
    { viewBox: "0 0 82 62", class: home === "left" && "mirrored", "aria-hidden": "true" },
    svg("path", { class: "halves", d: "M3 3h36v56H3zM43 3h36v56H43z" }),
    svg("path", { class: "home-board", d: "M43 32h36v27H43z" }),
    ...checkers,
    svg("path", { class: colour, d: "m61 36 10 9h-3v10H54V45h-3z" }),
  );
}

export const lyingToggle = () =>
  toggle(t("way.lying"), settings.lying, (lying) => changeSettings({ lying }));

export function boardWayChoice() {
  const label = (way = "") => html("div", {}, wayPicture(way), t(`way.${way}`));
  const ways = choice(
    t("way.question"),
    WAYS,
    label,
    `${settings.colour}.${settings.home}`,
    (way) => {
      const [colour, home] = way.split(".");
      changeSettings({ colour, home });
    },
  );
  return html("div", { class: "ways" }, ways, lyingToggle());
}

export function openBoardWay() {
  const done = button(t("way.done"), () => dialog.close(), "primary");
  const dialog = openDialog(t("way.title"), boardWayChoice(), done);
}
