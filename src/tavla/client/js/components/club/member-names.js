// The names of a season's members and guests.

import { marked, markedText } from "../../ui/bot-mark.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";

/** @typedef {Schemas["MemberName"]} Named */

/** Anonymous members are told apart by their numbers. @param {Named} who */
const bareName = ({ name, member, status }) =>
  printable(name) || t(status === "guest" ? "member.a_guest" : "member.anonymous", { member });

/** @param {Named} who */
export const memberText = (who) => markedText(bareName(who), who.bot);

/** The same, where it stands by itself. @param {Named} who */
export const memberLabel = (who) => marked(bareName(who), who.bot);

/** In the alphabet's order, and the anonymous last. @template {{name: string}} T @param {T[]} people */
export function byName(people) {
  const { compare } = new Intl.Collator(document.documentElement.lang);
  return people.toSorted(
    (one, other) => +!one.name - +!other.name || compare(one.name, other.name),
  );
}
