// Shows an organiser the later matches that a change would undo, and asks what to do with them.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { commandList, openDialog } from "../../ui/widgets.js";
import { matchName, resultText, roundName } from "./words.js";

/** @param {Tournament} view @param {Pairing[]} undone @param {boolean} canKeep @returns {Promise<"keep" | "undo" | undefined>} */
export function askAboutUndone(view, undone, canKeep) {
  const lines = undone.map((pairing) =>
    html(
      "li",
      {},
      html("strong", {}, `${matchName(pairing)} ${resultText(pairing)}`),
      html("small", {}, roundName(view, pairing)),
    ),
  );
  return new Promise((resolve) => {
    const commands = commandList([
      canKeep && { label: t("undo.keep"), run: () => resolve("keep") },
      { label: t(canKeep ? "undo.redraw" : "undo.go_on"), run: () => resolve("undo") },
      { label: t("action.cancel"), run: () => {} },
    ]);
    const dialog = openDialog(
      canKeep ? t("undo.round_title") : t("undo.title", { count: undone.length }),
      t(canKeep ? "undo.round_detail" : "undo.detail"),
      html("ul", { class: "undone", tabindex: 0 }, ...lines),
      commands,
    );
    /** @type {HTMLElement} */ (commands.lastElementChild).focus(); // so Enter does no harm
    dialog.addEventListener("close", () => resolve(undefined)); // it comes after `run`
  });
}
