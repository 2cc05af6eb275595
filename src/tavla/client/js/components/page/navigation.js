// The main links. They stand in the frame of pages, and head the menu of screens with a PlayLayout.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { icon } from "../../ui/widgets.js";
import { hasClub, isStranger } from "../players/me.js";

/** Each section's screens, by the first part of their address. Its link leads to the first. */
const SECTIONS = {
  home: ["", "table"],
  learn: ["learn", "course", "rules", "glossary"],
  board: ["board"],
  study: ["review", "reviews", "search", "collection", "positions", "practise", "position"],
  club: ["lobby", "ranking", "player", "tournaments", "tournament", "seasons", "season", "member"],
};
const NAMES = /** @type {(keyof typeof SECTIONS)[]} */ (Object.keys(SECTIONS));

/** @param {() => unknown} [goHome] for a screen that must ask before it is left for the first one */
export function navigation(goHome) {
  const [, screen = "", argument] = location.hash.split("/");
  const here = NAMES.find((name) => SECTIONS[name].includes(screen));
  const showsClub = !isStranger() && (hasClub() || here === "club");
  const links = NAMES.filter((name) => name !== "club" || showsClub).map((name) => {
    const [first] = SECTIONS[name];
    const current = name === here && (screen === first && !argument ? "page" : "true");
    /** @param {Event} event */
    const onclick = (event) => {
      if (name !== "home" || !goHome) return;
      event.preventDefault();
      element.closest("dialog")?.close();
      goHome();
    };
    const attributes = { href: `#/${first}`, "aria-current": current, onclick };
    return html("a", attributes, icon(name), t(`nav.${name}`));
  });
  /** @type {HTMLElement} */
  const element = html("nav", { class: "sections", "aria-label": t("nav.label") }, ...links);
  return element;
}
