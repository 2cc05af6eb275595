// Sends match files to the server, one after another, whichever screen is shown meanwhile.

import { noteKnown } from "../../components/kept-review.js";
import { keptLink } from "../../model/links.js";
import { stream } from "../../net/http.js";
import { retry } from "../../net/retry.js";
import { html } from "../../ui/dom.js";
import { refusalText, t } from "../../ui/text.js";
import { shortened } from "../../ui/user-text.js";

/** @import { Reading } from "../../components/kept-review.js" */

/** No server takes more, so a film that was dropped by mistake is not even read. */
const MOST_MEGABYTES = 32;
const STUDY = "#/review";

/** Each change sends an `uploads` event. */
export const uploads = {
  /** @type {Reading} */
  reading: "western",
  /** @type {File[]} */
  waiting: [],
  sent: 0,
  /** @type {Schemas["UploadView"][]} */
  outcomes: [],
  /** Why sending has paused or stopped. @type {Refusal | undefined} */
  refusal: undefined,
};

const changed = () => dispatchEvent(new Event("uploads"));

/** @param {File} file @param {string} code @param {Refusal["details"]} details */
function refuse({ name }, code, details = {}) {
  uploads.outcomes.push({ name, id: null, is_new: false, refusal: { code, details, message: "" } });
}

/** @param {File} file */
async function send(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    return refuse(file, "file_too_large", { megabytes: MOST_MEGABYTES });
  const content = await file.arrayBuffer().catch(() => refuse(file, "file_unopened"));
  if (!content) return undefined;
  const { signal } = new AbortController();
  const { name } = file;
  // Only a choice that she has made changes how a match is read that is kept already.
  const query = uploads.reading === "western" ? { name } : { name, rules: uploads.reading };
  const before = uploads.outcomes.length;
  const attempt = async () => {
    let index = before;
    await stream("POST /api/reviews", { query, body: new Blob([content]), signal }, (outcome) => {
      uploads.outcomes[index++] ??= outcome; // after a lost connection, a zip starts again
      uploads.refusal = undefined;
      changed();
    });
  };
  await retry(attempt, signal, (refusal) => {
    uploads.refusal = refusal;
    changed();
  });
  if (uploads.refusal?.code !== "file_too_large") return undefined;
  refuse(file, "file_too_large", uploads.refusal.details);
  uploads.refusal = undefined;
  return undefined;
}

/** A single match is opened at once. @param {FileList | null | undefined} files */
export async function upload(files) {
  if (!files?.length) return;
  const isBusy = uploads.waiting.length > 0;
  uploads.waiting.push(...files);
  location.assign(STUDY);
  if (isBusy) return;
  Object.assign(uploads, { sent: 0, outcomes: [], refusal: undefined });
  for (; uploads.waiting.length && !uploads.refusal; uploads.sent++) {
    changed();
    await send(uploads.waiting[0]);
    uploads.waiting.shift();
  }
  uploads.waiting = [];
  const [only, other] = uploads.outcomes;
  if (only?.id && !other && !uploads.refusal && location.hash === STUDY) {
    uploads.outcomes = [];
    if (!only.is_new) noteKnown(only.id);
    location.assign(keptLink(only.id));
  } else changed();
}

export function acceptDroppedFiles() {
  for (const kind of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (kind === "drop") upload(event.dataTransfer.files);
    });
  }
  addEventListener("beforeunload", (event) => uploads.waiting.length && event.preventDefault());
}

/** What has become of the last files. */
export function uploadReport() {
  const { waiting, sent, outcomes, refusal } = uploads;
  const kept = outcomes.filter(({ id }) => id);
  const added = kept.filter(({ is_new }) => is_new).length;
  const sentences = [
    waiting.length > 0 && t("import.sending"),
    added > 0 && t("import.added", { count: added }),
    kept.length > added && t("import.known", { count: kept.length - added }),
  ].filter(Boolean);
  const faults = outcomes.flatMap(({ name, refusal }) =>
    refusal ? `${shortened(name)}: ${refusalText(refusal)}` : [],
  );
  if (refusal) faults.unshift(refusalText(refusal));
  const bar = { value: sent, max: sent + waiting.length, "aria-label": t("import.sending") };
  return [
    sentences.length > 0 && html("p", {}, sentences.join(" ")),
    waiting.length > 0 && html("progress", bar),
    faults.length > 0 &&
      html(
        "ul",
        { class: "verdict failed", tabindex: 0 },
        ...faults.map((fault) => html("li", {}, fault)),
      ),
  ];
}
