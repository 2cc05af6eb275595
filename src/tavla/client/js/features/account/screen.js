// The account screen.

import { masthead } from "../../components/masthead.js";
import { html } from "../../ui/dom.js";

/** @param {string} [_kind] @param {string} [_code] @returns {AppScreen} */
export const accountScreen = (_kind, _code) => ({
  element: html("div", { class: "page" }, masthead()),
});
