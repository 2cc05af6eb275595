// Saves all that the device has in one file, and restores such a file.

import { ActionCard } from "../../components/page/action-card.js";
import { addressFor, ask } from "../../device/backend.js";
import { RefusalError } from "../../model/refusal.js";
import { fill, html } from "../../ui/dom.js";
import { adoptSettings, settingsAsText } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";

/** @typedef {Record<(typeof KINDS)[number] | "damaged", number>} Counts */

const KINDS = /** @type {const} */ (["matches", "reviews", "stars", "collections", "cards"]);
const MOST_MEGABYTES = 200;

/** What the last restore added. Its settings may change the language, which makes a new screen. @type {Counts | undefined} */
let restored;
addEventListener("hashchange", () => {
  restored = undefined;
});

/** @param {Counts} counts */
function restoredText(counts) {
  const added = KINDS.filter((kind) => counts[kind]).map((kind) =>
    t(`device.${kind}`, { count: counts[kind] }),
  );
  const all = added.length ? t("device.restored", { what: added.join(", ") }) : t("device.no_news");
  return counts.damaged ? `${all} ${t("device.damaged", { count: counts.damaged })}` : all;
}

/** @param {() => unknown} changed something has been restored */
export function backupCard(changed) {
  const card = new ActionCard(t("device.backup"));
  const status = html("p", { role: "status" }, restored && restoredText(restored));
  const bar = html("progress", { "aria-label": t("device.backup"), hidden: true });
  const input = html("input", { type: "file", hidden: true }); // an iPhone knows no `.tavla`
  /** @param {{progress: number}} item */
  const showProgress = ({ progress }) => {
    bar.value = progress;
  };

  /** One at a time. @param {string} doing @param {() => Promise<Child[]>} work says what it did */
  async function run(doing, work) {
    if (!bar.hidden) return;
    bar.removeAttribute("value");
    bar.hidden = false;
    fill(status, doing);
    card.notice.show();
    fill(status, ...((await work().catch(card.notice.catch)) ?? []));
    bar.hidden = true;
  }

  const save = () =>
    run(t("device.saving"), async () => {
      const query = { settings: settingsAsText() };
      const file = await ask("GET /device/backup", { query }, showProgress);
      const name = `tavla-${new Date().toLocaleDateString("sv")}.tavla`; // year, month, day
      // The link stays, for a browser that saves nothing so long after the press.
      const link = html("a", { href: addressFor(file), download: name }, name);
      link.click();
      return [link, " · ", t("device.saved")];
    });

  /** @param {File | undefined} body */
  const restore = (body) =>
    body &&
    run(t("device.restoring"), async () => {
      const details = { megabytes: MOST_MEGABYTES };
      if (body.size > MOST_MEGABYTES * 2 ** 20)
        throw new RefusalError({ code: "file_too_large", details, message: "" });
      const { settings, ...counts } = await ask("POST /device/backup", { body }, showProgress);
      restored = counts;
      adoptSettings(settings);
      changed();
      return [restoredText(counts)];
    });

  input.onchange = () => {
    restore(input.files?.[0]);
    input.value = ""; // so that the same file can be chosen again
  };
  card.show(
    t("device.backup_detail"),
    html(
      "div",
      { class: "actions" },
      button(t("device.save"), save, "primary"),
      button(t("device.restore"), () => bar.hidden && input.click()),
    ),
    input,
    bar,
    status,
  );
  return { element: card.element, restore };
}
