// Building elements. Strings become text nodes, so nothing is ever read as markup.

/**
 * @typedef {Record<string, string | number | boolean | null | ((event: any) => unknown)>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Replace an element's children, skipping those that are absent.
 * @template {Element} E
 * @param {E} element @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * Fill an element, unless its children equal these: then it keeps them, with their listeners.
 * Says whether it has changed.
 * @param {Element} element @param {Child[]} children
 */
export function fillUnlessEqual(element, ...children) {
  const nodes = children
    .flatMap((child) => child || [])
    .map((child) => (typeof child === "string" ? new Text(child) : child));
  const old = element.childNodes;
  const differs = nodes.length !== old.length || nodes.some((one, n) => !one.isEqualNode(old[n]));
  if (differs) element.replaceChildren(...nodes);
  return differs;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fill an element, unless it shows this already. Drawing it anew would lose a press or the focus.
 * @param {Element} element @param {unknown} shown @param {() => Child[]} draw
 */
export function fillIfChanged(element, shown, draw) {
  const key = JSON.stringify(shown);
  if (drawn.get(element) !== key) fill(element, ...draw());
  drawn.set(element, key);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const REMEMBERED_ANNOUNCEMENTS = 8;

/** Say something to screen readers. @param {string} text */
export function announce(text) {
  const log = document.getElementById("announcements");
  log?.append(html("p", {}, text));
  if (log && log.children.length > REMEMBERED_ANNOUNCEMENTS) log.firstElementChild?.remove();
}
