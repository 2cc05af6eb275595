// The owner screen.

import { masthead } from "../../components/masthead.js";
import { html } from "../../ui/dom.js";

/** @param {string} [_key] @returns {AppScreen} */
export const ownerScreen = (_key) => ({ element: html("div", { class: "page" }, masthead()) });
