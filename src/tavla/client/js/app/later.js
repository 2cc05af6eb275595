// Loads what the first screen does without. Texts and style sheets come in three parts: "table"
// has those of a match and of the dialogs that lead to or from one, "club" those of tournaments and
// seasons, which only a server has, and "others" all the rest.

import { loadLaterTexts } from "../ui/text.js";

/** @type {Partial<Record<LaterPart, Promise<unknown>>>} */
const loading = {};

/** A sheet keeps its place in the cascade. @param {HTMLLinkElement} link */
const apply = (link) =>
  new Promise((onload, onerror) => Object.assign(link, { onload, onerror, rel: "stylesheet" }));

/** @param {LaterPart} part */
function loadPart(part) {
  const links = [...document.querySelectorAll("link")];
  const sheets = links.filter(({ dataset }) => dataset.later === part);
  loading[part] ??= Promise.all([loadLaterTexts(part), ...sheets.map(apply)]);
  return loading[part];
}

/**
 * `module` is there once `load` has fetched it and its parts, and stays absent if that failed.
 * @template T @param {() => Promise<T>} get @param {LaterPart[]} parts
 */
export function lazily(get, parts = ["table"]) {
  /** @type {Promise<unknown> | undefined} */
  let fetching;
  const lazy = {
    /** @type {T | undefined} */
    module: undefined,
    load() {
      fetching ??= Promise.all([get(), ...parts.map(loadPart)]).then(([module]) => {
        lazy.module = module;
      }, console.warn);
      return fetching;
    },
  };
  return lazy;
}
