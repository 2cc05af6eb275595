// What has become of the files that were last added. It stays until it is closed.

import { damageText } from "../../components/analysis/file-problems.js";
import { keptLink } from "../../model/study-links.js";
import { html } from "../../ui/dom.js";
import { refusalText, t } from "../../ui/text.js";
import { shortened } from "../../ui/user-text.js";
import { button } from "../../ui/widgets.js";
import { closeReport, faultyFiles, uploads } from "./uploads.js";

/** @param {import("./uploads.js").Outcome} file */
function fault(file) {
  const name = shortened(file.name);
  if ("refusal" in file) {
    const isBackup = file.refusal.code === "device_backup_file";
    const way = isBackup && html("a", { href: "#/device" }, t("starting.device"));
    return html("li", {}, `${name}: ${refusalText(file.refusal)}`, way && " · ", way);
  }
  const link = html("a", { href: keptLink(file.id) }, name);
  return html("li", {}, link, ": ", file.damage && damageText(file.damage));
}

export function uploadReport() {
  const { waiting, sent, outcomes, refusal } = uploads;
  const counts = ["added", "replaced", "known"].map((kind) => {
    const count = outcomes.filter((one) => "outcome" in one && one.outcome === kind).length;
    return count > 0 && t(`import.${kind}`, { count });
  });
  const sentences = [waiting.length > 0 && t("import.sending"), ...counts].filter(Boolean);
  const faults = faultyFiles().map(fault);
  if (refusal) faults.unshift(html("li", {}, refusalText(refusal)));
  const bar = { value: sent, max: sent + waiting.length, "aria-label": t("import.sending") };
  return [
    sentences.length > 0 && html("p", {}, sentences.join(" ")),
    faults.length > 0 && html("ul", { class: "verdict failed", tabindex: 0 }, ...faults),
    waiting.length > 0
      ? html("progress", bar)
      : sentences.length + faults.length > 0 && button(t("action.close"), closeReport),
  ];
}
