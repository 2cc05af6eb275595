// As much of a browser as the client's logic needs. Import this first, and the client by `load`.

import { readdirSync, readFileSync } from "node:fs";

const SOURCE = new URL("../../../src/tavla/", import.meta.url);

function newStorage() {
  const methods = {
    getItem: (key) => (Object.hasOwn(storage, key) ? storage[key] : null),
    setItem: (key, value) => Object.assign(storage, { [key]: `${value}` }),
    removeItem: (key) => delete storage[key],
    clear: () => Object.keys(storage).map(methods.removeItem),
  };
  const storage = Object.create(methods);
  return storage;
}

/** Enough of an element to be given children, and to tell their text. */
const createElement = () => ({
  dataset: {},
  classList: { toggle() {} },
  children: [],
  get textContent() {
    return this.children.map((child) => child.textContent ?? child).join("");
  },
  set textContent(text) {
    this.children = [text];
  },
  setAttribute() {},
  addEventListener() {},
  replaceChildren(...children) {
    this.children = children;
  },
});

const page = { documentElement: {}, hidden: false, createElement, getElementById: () => null };
const events = new EventTarget();
const globals = {
  addEventListener: events.addEventListener.bind(events),
  removeEventListener: events.removeEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  localStorage: newStorage(),
  sessionStorage: newStorage(),
  navigator: { languages: ["en-GB"] },
  document: Object.assign(new EventTarget(), page),
  matchMedia: () => ({ matches: false }),
  fetch: async (url) => {
    const [, language] = `${url}`.match(/text\/(\w+)\.json$/) ?? [];
    if (!language) throw new TypeError("There is no server");
    return Response.json(catalogue(language));
  },
};
for (const [name, value] of Object.entries(globals))
  Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });

// In a browser this is how the client reports a missing text.
console.error = (message) => {
  if (!`${message}`.includes("ExperimentalWarning")) throw new Error(message);
};

export const storage = globals.localStorage;

function catalogue(language) {
  const folder = new URL(`text/${language}/`, SOURCE);
  const read = (name) => JSON.parse(readFileSync(new URL(name, folder), "utf8"));
  return Object.assign({}, ...readdirSync(folder).map(read));
}

/** A module, by its path in the client's `js/`. With another "?name" it starts anew. */
export const load = (path) => import(new URL(`client/js/${path}`, SOURCE));

/** Choose a language, as the settings do. */
export async function speak(language) {
  (await load("ui/settings.js")).settings.language = language;
  await (await load("ui/text.js")).loadLanguage(() => {});
}

/** Wait until all that needs no timer is done. */
export const settled = () => new Promise(setImmediate);
