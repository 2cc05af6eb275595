// Ticking who has come to a night. One field finds a name, and adds one that it does not find.

import { areAlike, finds, nameKey } from "../../model/likeness.js";
import { announce, fill, fillIfChanged, html } from "../../ui/dom.js";
import { listed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { button, field } from "../../ui/widgets.js";
import { byName, memberLabel, memberText } from "./member-names.js";

const LONGEST_NAME = 50;

/**
 * Members and earlier guests by number, and the names of new members and of new guests.
 * @typedef {{members: number[], names: string[], guests: string[]}} Present
 */

/** @returns {Present} */
export const nobody = () => ({ members: [], names: [], guests: [] });

/** @param {Present} present */
export const headCount = ({ members, names, guests }) =>
  members.length + names.length + guests.length;

/** A button, and no checkbox, so that a double tap ticks once. @param {Child} label @param {() => void} onclick */
const tick = (label, onclick) =>
  html("button", { type: "button", role: "checkbox", "aria-checked": "true", onclick }, label);

/**
 * It changes `present`, whose members it keeps in the table's order.
 * @param {Present} present @param {() => void} changed
 */
export function whoCame(present, changed) {
  const input = html("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "words",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    maxlength: LONGEST_NAME,
  });
  const warning = html("div", { role: "status" });
  const [adding, all] = [html("div", { class: "actions" }), html("div", { class: "actions" })];
  const [members, guests] = [html("div", { class: "ticks" }), html("div", { class: "ticks" })];
  const fresh = html("div", { class: "ticks" });
  const guestList = html("section", {}, html("h3", {}, t("came.guests")), guests);
  const freshList = html("section", {}, html("h3", {}, t("came.new")), fresh);
  /** @type {Member[]} */
  let people = [];
  /** @type {Season["spellings"]} */
  let spellings = [];
  /** @type {number[]} */
  let entered = [];
  /** @type {Map<number, HTMLElement>} */
  const ticks = new Map();

  /** @param {Member} who */
  const namesOf = ({ name, member }) => [
    name,
    ...spellings.flatMap((other) => (other.into === member ? other.name : [])),
  ];

  /** @param {number[]} numbers */
  function setMembers(numbers) {
    const open = people.map(({ member }) => member).filter((one) => !entered.includes(one));
    present.members = open.filter((one) => numbers.includes(one));
  }

  /** @param {() => unknown} change */
  function make(change) {
    change();
    input.value = "";
    draw();
    changed();
  }

  /** @param {number} member */
  function turn(member) {
    const others = present.members.filter((one) => one !== member);
    make(() => setMembers(others.length < present.members.length ? others : [...others, member]));
  }

  /** @param {HTMLElement} list @param {Member[]} some */
  function drawTicks(list, some) {
    const shown = some.map((who) => [who.member, memberText(who)]);
    fillIfChanged(list, shown, () =>
      byName(some).map((who) => {
        const element = tick(html("span", {}, memberLabel(who)), () => turn(who.member));
        ticks.set(who.member, element);
        return element;
      }),
    );
  }

  /** @param {"names" | "guests"} list */
  const freshTicks = (list) =>
    present[list].map((name) => {
      const label = html("span", {}, printable(name), html("small", {}, t(`came.as_${list}`)));
      return tick(label, () => make(() => present[list].splice(present[list].indexOf(name), 1)));
    });

  /** Offer to add what is typed, unless somebody has that name. @param {string} typed */
  function drawAdding(typed) {
    const added = [...present.names, ...present.guests];
    const isTyped = (/** @type {string} */ name) => nameKey(name) === nameKey(typed);
    const isLike = (/** @type {string} */ name) => areAlike(typed, name);
    const same = typed && people.find((who) => namesOf(who).some(isTyped));
    const isIn = same ? entered.includes(same.member) : added.some(isTyped);
    const isNew = !!typed && !same && !isIn;
    const like = people.filter((who) => namesOf(who).some(isLike)).map(memberText);
    const names = listed([...like, ...added.filter(isLike)]);
    const words = isIn ? t("came.entered") : isNew && names && t("came.alike", { names });
    fillIfChanged(warning, words, () => [words && html("p", { class: "verdict" }, words)]);
    const adders = /** @type {const} */ (["guests", "names"]).map((list) =>
      button(t(`came.add_${list}`, { name: typed }), () => make(() => present[list].push(typed))),
    );
    fillIfChanged(adding, isNew && typed, () => (isNew ? adders : []));
  }

  function draw() {
    const typed = input.value.trim();
    const open = people.filter(({ member }) => !entered.includes(member));
    drawTicks(
      members,
      open.filter(({ status }) => status !== "guest"),
    );
    drawTicks(
      guests,
      open.filter(({ status }) => status === "guest"),
    );
    for (const who of open) {
      const [element, isTicked] = [ticks.get(who.member), present.members.includes(who.member)];
      if (!element) continue;
      element.setAttribute("aria-checked", `${isTicked}`);
      element.hidden = typed
        ? !namesOf(who).some((name) => finds(typed, name) || areAlike(typed, name))
        : who.status === "retired" && !isTicked;
    }
    fillIfChanged(fresh, [present.names, present.guests], () => [
      ...freshTicks("names"),
      ...freshTicks("guests"),
    ]);
    members.hidden = !members.querySelector("button:not([hidden])");
    guestList.hidden = !guests.querySelector("button:not([hidden])");
    freshList.hidden = !!typed || !fresh.firstChild;
    all.hidden = !!typed || !members.firstChild;
    drawAdding(typed);
  }

  input.oninput = draw;
  input.onkeydown = ({ key }) => {
    const found = element.querySelectorAll(".ticks [aria-checked=false]:not([hidden])");
    if (key !== "Enter" || !input.value.trim() || found.length !== 1) return;
    announce(found[0].textContent);
    /** @type {HTMLElement} */ (found[0]).click();
  };
  const regulars = () =>
    people.flatMap(({ member, status }) => (status === "member" ? member : []));
  fill(
    all,
    button(t("came.everyone"), () => make(() => setMembers([...present.members, ...regulars()]))),
    button(t("came.nobody"), () => make(() => setMembers([]))),
  );
  const element = html(
    "div",
    { class: "who-came" },
    field(t("came.find"), input),
    ...[warning, freshList, all, members, guestList, adding],
  );

  /** A tick follows its member through a merge. @param {Season} season @param {number[]} without those who are entered already */
  function show(season, without = []) {
    [people, spellings, entered] = [
      [...season.standings, ...season.guests].filter(({ name }) => name),
      season.spellings,
      without,
    ];
    setMembers(
      present.members.map((one) => spellings.find(({ member }) => member === one)?.into ?? one),
    );
    draw();
  }

  /** A name that is typed, and neither ticked nor added yet. */
  const unfinished = () => input.value.trim();

  return { element, show, unfinished, focus: () => input.focus() };
}
