// Sends match files to be reviewed, one after another, whichever screen is shown meanwhile.

import { me } from "../../components/players/me.js";
import { onDevice } from "../../model/place.js";
import { retry } from "../../model/retry.js";
import { KNOWN_REVIEW, keptLink } from "../../model/study-links.js";
import { stream } from "../../net/backend.js";
import { goTo } from "../../ui/address.js";
import { keepNote, readNote } from "../../ui/storage.js";

/** @import { Reading } from "../../components/analysis/kept-review.js" */
/** @typedef {Schemas["UploadView"] | Schemas["RefusedUploadView"]} Outcome */

/** No server takes more, so a film that was dropped by mistake is not even read. */
const MOST_MEGABYTES = 32;
const STUDY = "#/review";
const REPORT = "tavla.uploads";

/** Each change sends an `uploads` event. */
export const uploads = {
  /** @type {Reading} */
  reading: "western",
  /** @type {File[]} */
  waiting: [],
  sent: 0,
  /** @type {Outcome[]} */
  outcomes: [],
  /** The faulty files of earlier drops. @type {Outcome[]} */
  earlier: [],
  /** Why sending has paused or stopped. @type {Refusal | undefined} */
  refusal: undefined,
};
Object.assign(uploads, JSON.parse(readNote(REPORT) ?? "{}"));

const changed = () => dispatchEvent(new Event("uploads"));

function keepReport() {
  const { outcomes, earlier, refusal } = uploads;
  keepNote(REPORT, JSON.stringify({ outcomes, earlier, refusal }));
}

export function closeReport() {
  Object.assign(uploads, { outcomes: [], earlier: [], refusal: undefined });
  keepReport();
  changed();
}

/** Those that were refused or read in part, and have not been sent again since. */
export function faultyFiles() {
  const { outcomes, earlier } = uploads;
  const marks = (/** @type {Outcome} */ one) => ("id" in one ? [one.name, one.id] : [one.name]);
  const again = new Set(outcomes.flatMap(marks));
  const left = earlier.filter((one) => !marks(one).some((mark) => again.has(mark)));
  return [...outcomes, ...left].filter((one) => "refusal" in one || one.damage);
}

/** @param {File} file @param {string} code @param {Refusal["details"]} details */
function refuse({ name }, code, details = {}) {
  uploads.outcomes.push({ name, refusal: { code, details, message: "" } });
}

/** @param {File} file @returns {Promise<void>} */
async function send(file) {
  if (onDevice && file.name.endsWith(".tavla")) return refuse(file, "device_backup_file");
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    return refuse(file, "file_too_large", { megabytes: MOST_MEGABYTES });
  const content = await file.arrayBuffer().catch(() => refuse(file, "file_unopened"));
  if (!content) return;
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
  if (uploads.refusal?.code !== "file_too_large") return;
  refuse(file, "file_too_large", uploads.refusal.details);
  uploads.refusal = undefined;
}

/** A single match is opened at once. @param {FileList | null | undefined} files */
export async function upload(files) {
  if (!files?.length) return;
  const isBusy = uploads.waiting.length > 0;
  uploads.waiting.push(...files);
  goTo(STUDY);
  if (isBusy) return;
  Object.assign(uploads, { sent: 0, earlier: faultyFiles(), outcomes: [], refusal: undefined });
  for (; uploads.waiting.length && !uploads.refusal; uploads.sent++) {
    changed();
    await send(uploads.waiting[0]);
    uploads.waiting.shift();
  }
  uploads.waiting = [];
  keepReport();
  const [only, other] = uploads.outcomes;
  if (only && "id" in only && !other && !uploads.refusal && location.hash === STUDY) {
    if (only.outcome === "known") keepNote(KNOWN_REVIEW, only.id);
    goTo(keptLink(only.id));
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
  addEventListener("pagehide", keepReport);
  addEventListener("me", () => me || closeReport()); // she has signed out
}
