// The lobby screen.

import { masthead } from "../../components/masthead.js";
import { html } from "../../ui/dom.js";

/** @returns {AppScreen} */
export const lobbyScreen = () => ({ element: html("div", { class: "page" }, masthead()) });
