// The Study screen, which takes a match file (chosen or dropped) and links to the editor.

import { masthead } from "../../components/masthead.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, toggle } from "../../ui/widgets.js";
import { openFile } from "./state.js";

let tavla = false;

/** @param {FileList | null | undefined} files */
const open = (files) => files?.length && openFile({ file: files[0], tavla });

export function acceptDroppedFiles() {
  for (const kind of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (kind === "drop") open(event.dataTransfer.files);
    });
  }
}

/** @returns {AppScreen} */
export function importScreen() {
  const input = html("input", { type: "file", hidden: true });
  input.onchange = () => open(input.files);
  const files = html(
    "section",
    { class: "card drop" },
    html("h1", {}, t("import.headline")),
    html("p", {}, t("import.detail")),
    input,
    button(t("import.choose"), () => input.click(), "primary"),
    toggle(t("import.tavla"), tavla, (checked) => {
      tavla = checked;
    }),
    html("p", { class: "aside" }, t("import.own")),
  );
  const editor = html(
    "section",
    { class: "card" },
    html("h2", {}, html("a", { href: "#/position" }, t("editor.title"))),
    html("p", {}, t("editor.detail")),
  );
  const main = html("main", { class: "narrow" }, files, editor);
  return { element: html("div", { class: "page" }, masthead(), main) };
}
