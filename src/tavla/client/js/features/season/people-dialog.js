// Choosing one of a season's members or guests.

import { byName, memberLabel } from "../../components/club/member-names.js";
import { areAlike, finds } from "../../model/likeness.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, button, field, openDialog } from "../../ui/widgets.js";

/** A list of more has a field that narrows it. */
export const FEW = 8;

/** @param {() => void} changed */
export function finder(changed) {
  const input = html("input", {
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    oninput: changed,
  });
  /** @param {{name: string}} who */
  const matches = ({ name }) => finds(input.value, name) || areAlike(input.value, name);
  return { element: field(t("member.find"), input), matches };
}

/**
 * @param {object} choice
 * @param {string} choice.title
 * @param {string} choice.detail
 * @param {Member[]} choice.people
 * @param {string} choice.like those whose names are like it come first
 * @param {(chosen: Member) => unknown} choice.choose
 */
export function openPeople({ title, detail, people, like, choose }) {
  const isLikely = (/** @type {Member} */ { name }) => areAlike(like, name);
  const sorted = byName(people).sort((one, other) => +isLikely(other) - +isLikely(one));
  const list = html("div", { class: "commands people" });
  const search = finder(draw);
  function draw() {
    const buttons = sorted.filter(search.matches).map((who) => {
      const run = () => {
        dialog.close();
        choose(who);
      };
      return fill(button("", run, isLikely(who) ? "likely" : ""), memberLabel(who));
    });
    fill(list, ...buttons, !buttons.length && html("p", {}, t("member.none_found")));
  }
  draw();
  const dialog = openDialog(title, aside(detail), people.length > FEW && search.element, list);
}
