// Buttons, choices and dialogs that all screens use.

import { goTo } from "./address.js";
import { html, svg } from "./dom.js";
import { t } from "./text.js";

const ICONS = {
  home: "M4 11.5 12 4l8 7.5M6.5 10v10h11V10",
  learn: "M12 7Q8.5 4.5 3.5 5.5v13q5-1 8.5 1.5 3.5-2.5 8.5-1.5v-13Q15.5 4.5 12 7v13",
  board: "M3 5h18v14H3ZM12 5v14M6 5l1.5 5L9 5m6 0 1.5 5L18 5M6 19l1.5-5L9 19m6 0 1.5-5 1.5 5",
  study: "M5 20v-6m7 6V9.5M19 20V4",
  club: "M6 8.5a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 19.5a6 5 0 0 1 12 0m.5-14a3 3 0 0 1 0 6m2 3.5q3.5 1.2 3.5 4.5",
  settings:
    "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5ZM15.5 9a4.5 4.5 0 0 1 0 6m2.7-8.7a8 8 0 0 1 0 11.4",
  muted: "M4 9.5v5h3.5L12 19V5L7.5 9.5ZM16 9.5l5 5m0-5-5 5",
  menu: "M4 7h16M4 12h16M4 17h16",
  talk: "M6 5h12q2 0 2 2v7q0 2-2 2h-7l-4 4v-4H6q-2 0-2-2V7q0-2 2-2Z",
  close: "M6 6l12 12M18 6 6 18",
  review: "M4 4v16h16M7.5 15l4-5 3 3L20 6",
  about: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 11v5.5M12 7.5v.1",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  undo: "M9 5 4.5 9.5 9 14M4.5 9.5H14a5 5 0 0 1 0 10h-3",
  edit: "M4 20l1-4.5L16 4.5 19.5 8l-11 11ZM13.5 7l3.5 3.5",
  star: "M12 3.5l2.6 5.6 6 .7-4.4 4.2 1.1 6-5.3-3-5.3 3 1.1-6-4.4-4.2 6-.7Z",
  delete: "M5 7h14M10 7V4.5h4V7M7 7l1 13h8l1-13",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.3 15.3 20 20",
  add: "M12 5v14M5 12h14",
  device: "M8.5 3h7q2 0 2 2v14q0 2-2 2h-7q-2 0-2-2V5q0-2 2-2ZM11 18h2",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4.5 20.5a7.5 6 0 0 1 15 0",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** @param {keyof typeof ICONS} name @param {string} label @param {() => unknown} onclick */
export const iconButton = (name, label, onclick) =>
  html("button", { class: "icon", "aria-label": label, title: label, onclick }, icon(name));

/**
 * If `onclick` returns a promise, the button takes no press until that has settled.
 * @param {string} label @param {() => unknown} onclick @param {string} kind
 */
export function button(label, onclick, kind = "") {
  const element = html("button", { type: "button", class: kind }, label);
  element.addEventListener("click", () => {
    if (element.ariaDisabled === "true") return;
    const work = onclick();
    if (!(work instanceof Promise)) return;
    element.ariaDisabled = "true"; // `disabled` would throw the keyboard's focus away
    work.finally(() => element.removeAttribute("aria-disabled"));
  });
  return element;
}

/** Label a button with its present command, or hide it. @param {HTMLElement} element @param {Optional<Command>} command */
export function showCommand(element, command) {
  const { label = "", run } = command || {};
  element.hidden = !command;
  // Not `disabled`: that would throw the keyboard's focus away.
  element.ariaDisabled = String(!run);
  if (element.textContent !== label) element.textContent = label;
}

/**
 * Mark a control, or a group of them, as meant to be tapped in quick succession.
 * @template {HTMLElement} E @param {E} element
 */
export function repeating(element) {
  element.dataset.repeats = "";
  return element;
}

/**
 * @param {string} kind @param {Child[]} heads @param {Child[][]} rows
 * @param {number} nameColumn the column whose cells head their rows
 */
export function dataTable(kind, heads, rows, nameColumn = 0) {
  const top = heads.map((head) => (head ? html("th", { scope: "col" }, head) : html("td")));
  /** @param {Child} cell @param {number} column */
  const wrap = (cell, column) =>
    column === nameColumn ? html("th", { scope: "row" }, cell) : html("td", {}, cell);
  const body = html("tbody", {}, ...rows.map((cells) => html("tr", {}, ...cells.map(wrap))));
  return html("table", { class: kind }, html("thead", {}, html("tr", {}, ...top)), body);
}

/** A paragraph in small print. @param {Child[]} content */
export const aside = (...content) => html("p", { class: "aside" }, ...content);

/** In the place of what is on its way. */
export const loadingLine = () =>
  html("p", { class: "aside on-its-way", role: "status" }, t("page.loading"));

/** A row's title, over its small print. @param {Child} title @param {Child[]} caption */
export const captioned = (title, ...caption) =>
  html("div", {}, title, html("small", {}, ...caption));

/** Makes each bare text a paragraph. @param {Child[]} content */
export const paragraphs = (content) =>
  content.map((part) => (part && typeof part === "string" ? html("p", {}, part) : part));

/** @param {string} kind @param {Child} title @param {Child[]} content */
export const card = (kind, title, ...content) =>
  html("section", { class: `card ${kind}` }, html("h2", {}, title), ...paragraphs(content));

/**
 * A list's row that leads somewhere.
 * @param {string} href @param {Child} lead such as a score @param {Child} title @param {Child[]} notes
 */
export const linkRow = (href, lead, title, ...notes) =>
  html("a", { href }, lead, html("div", {}, html("strong", {}, title), ...notes));

let groups = 0;

/**
 * A row of radio buttons.
 * @template {string | number | boolean} Value
 * @param {string} label @param {readonly Value[]} values @param {(value: Value) => Child} textOf
 * @param {Value | null} chosen @param {(value: Value) => void} choose
 */
export function choice(label, values, textOf, chosen, choose) {
  const name = `choice-${groups++}`;
  const radios = values.map((value) => {
    const checked = value === chosen;
    const input = html("input", { type: "radio", name, checked, onchange: () => choose(value) });
    return html("label", {}, input, html("span", {}, textOf(value)));
  });
  const row = html("div", {}, ...radios);
  return html("fieldset", { class: "choice" }, html("legend", {}, label), row);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change */
export function toggle(label, checked, change) {
  const input = html("input", { type: "checkbox", checked });
  input.addEventListener("change", () => change(input.checked));
  return html("label", { class: "toggle" }, input, html("span", {}, label));
}

/** A form in which Enter presses the primary button. @param {string} kind @param {Child[]} content */
export function form(kind, ...content) {
  const element = html(
    "form",
    { class: kind, onsubmit: (event) => event.preventDefault() },
    ...content,
  );
  element.querySelector(".primary")?.setAttribute("type", "submit");
  return element;
}

/** A control under its label. @param {string} label @param {HTMLElement} control */
export const field = (label, control) =>
  html("label", { class: "field" }, html("span", {}, label), control);

/**
 * A labelled drop-down list.
 * @template {string | number} Value
 * @param {string} label @param {readonly Value[]} values @param {(value: Value) => string} textOf
 * @param {Value | null} chosen @param {(value: Value) => void} choose
 */
export function dropdown(label, values, textOf, chosen, choose) {
  const items = values.map((value) =>
    html("option", { selected: value === chosen }, textOf(value)),
  );
  const element = html("select", {}, ...items);
  element.onchange = () => choose(values[element.selectedIndex]);
  return field(label, element);
}

/**
 * Open a modal dialog, which removes itself when closed, as by Escape or Back. With the class
 * `stays`, it outlasts a press beside it and a change of screen.
 * @param {string} title @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = iconButton("close", t("action.close"), () => dialog.close());
  const header = html("header", {}, html("h2", {}, title), close);
  const body = html("div", {}, header, ...paragraphs(content));
  const dialog = html("dialog", { "aria-label": title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", ({ target }) => {
    if (target === dialog && !dialog.classList.contains("stays")) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Aborts when a dialog is closed, or is removed with its screen. @param {HTMLDialogElement} dialog */
export function whileOpen(dialog) {
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  addEventListener("hashchange", () => open.abort(), { signal: open.signal });
  return open.signal;
}

export const isDialogOpen = () => !!document.querySelector("dialog[open]");

/** @param {string} label @param {string} address @returns {Command} */
export const leadsTo = (label, address) => ({ label, run: () => goTo(address) });

/** A column of buttons, each of which closes its dialog first. @param {Optional<Command>[]} commands */
export function commandList(commands) {
  const buttons = commands
    .flatMap((command) => command || [])
    .map(({ label, run }) => {
      const element = button(label, () => {
        element.closest("dialog")?.close();
        if (run) run();
      });
      element.disabled = !run;
      return element;
    });
  return html("div", { class: "commands" }, ...buttons);
}

/**
 * Ask before something that cannot be undone. Cancel has the focus, so Enter does no harm.
 * @param {string} title @param {Command} command @param {Child[]} content what will happen
 */
export function askFirst(title, command, ...content) {
  const commands = commandList([command, { label: t("action.cancel"), run: () => {} }]);
  const dialog = openDialog(title, ...content, commands);
  /** @type {HTMLElement} */ (commands.lastElementChild).focus();
  return dialog;
}

/** Have the browser save a file. @param {string} href @param {string} name */
export const download = (href, name) => html("a", { href, download: name }).click();
