// A field for a player's name, which is kept in the settings as it is typed.

import { html } from "../../ui/dom.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { field } from "../../ui/widgets.js";
import { me } from "./me.js";

/** @param {string} label @param {"ownName" | "firstName" | "secondName"} name */
export function nameField(label, name) {
  const input = html("input", { type: "text", name, maxlength: 30, value: settings[name] });
  input.readOnly = name === "ownName" && !!me; // a player changes hers on her own page
  input.addEventListener("input", () => changeSettings({ [name]: input.value }));
  return field(label, input);
}
