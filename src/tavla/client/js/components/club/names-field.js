// A field into which names are pasted as they come, or read from a file. Under it stands what was
// made of them. The server does the reading; this keeps the text and the organiser's ticks.

import { RefusalError, refusalOf } from "../../model/refusal.js";
import { request } from "../../net/backend.js";
import { fill, html } from "../../ui/dom.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { t } from "../../ui/text.js";
import { shortened } from "../../ui/user-text.js";
import { askFirst, button, field } from "../../ui/widgets.js";
import { Notice } from "../page/notice.js";
import { namesResult, needsLook, usedNames } from "./names-result.js";
import { namesTable } from "./names-table.js";

const TYPING_MILLISECONDS = 300;
/** What the server takes in one request. A larger file is not even sent. */
const MOST_BYTES = 2 ** 17;

/** @param {string} code */
const refused = (code) => new RefusalError({ code, details: {}, message: code });

/** Ticks outlast a correction, but not another list. @param {string} old @param {string} text */
function isSameList(old, text) {
  const [before, after] = [old, text].map((one) => new Set(one.split("\n").filter(Boolean)));
  const gone = [...before].filter((line) => !after.has(line));
  return after.size > 0 && (gone.length < before.size || gone.length === 0);
}

/** @param {File} file */
async function textOf(file) {
  if (file.size > MOST_BYTES) throw refused("name_file_large");
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(refused("name_file_unopened")));
  return request("POST /api/tournaments/names/file", { body: new Blob([bytes]) });
}

/** @param {Schemas["NameList"]} body */
const previewOf = (body) =>
  request("POST /api/tournaments/names", { body }).catch((error) => {
    throw refusalOf(error).code === "limit_size" ? refused("name_list_long") : error;
  });

/**
 * Its element sends `change` when `count`, the number of names in the preview, has changed.
 * @param {string} draft the key under which its text and ticks outlive a reload
 * @param {{taken?: () => string[], label?: string}} options `taken` gives the names that are there already
 */
export function namesField(draft, { taken = () => [], label = t("name_list.paste") } = {}) {
  const text = html("textarea", { rows: 5, spellcheck: "false" }, readNote(draft));
  /** @type {Schemas["ListChoices"]} */
  let choices = JSON.parse(readNote(`${draft}.choices`) ?? "{}");
  /** @type {Schemas["ListPreview"] | null} */
  let shown = null;
  let [known, timer] = [text.value, 0];
  let filesUnderWay = 0;
  const notice = new Notice();
  const source = html("small");
  const table = namesTable(choose);
  const result = namesResult((key, isUsed) => choose({ rows: { [key]: isUsed } }), goToCell);
  const preview = html("div", { class: "name-preview" }, table.element, result.element);
  const question = () => ({ text: text.value, choices, taken: taken() });
  const count = () => (shown ? usedNames(shown).length : 0);

  /** Bring the preview up to date. An answer to an older question is not drawn. */
  async function refresh() {
    clearTimeout(timer);
    const asked = question();
    const answer = asked.text.trim() ? await previewOf(asked) : null;
    if (JSON.stringify(asked) !== JSON.stringify(question())) return false;
    const before = count();
    shown = answer;
    notice.show();
    table.show(shown);
    result.show(shown);
    preview.ariaBusy = "false";
    if (count() !== before) element.dispatchEvent(new Event("change", { bubbles: true }));
    return true;
  }

  const show = () => refresh().catch((error) => notice.report(refusalOf(error)));

  /** @param {number} pause */
  function changed(pause) {
    if (!isSameList(known, text.value)) {
      choices = {};
      fill(source);
    }
    known = text.value;
    keepNote(draft, known || null);
    keepNote(`${draft}.choices`, known ? JSON.stringify(choices) : null);
    preview.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(show, pause);
  }

  /** @param {Schemas["ListChoices"]} change */
  function choose(change) {
    choices = { ...choices, ...change, rows: { ...choices.rows, ...change.rows } };
    changed(0);
  }

  /** Put the caret after a cell, or else at the end of its line. @param {number} line @param {string} cell */
  function goToCell(line, cell) {
    const lines = text.value.split("\n");
    const start = lines.slice(0, line).reduce((sum, one) => sum + one.length + 1, 0);
    const found = lines[line]?.indexOf(cell) ?? -1;
    const caret = start + (found < 0 ? (lines[line]?.length ?? 0) : found + cell.length);
    text.setSelectionRange(caret, caret);
    text.focus(); // this scrolls to the caret
  }

  /** @param {File} file */
  async function load(file) {
    const content = await textOf(file);
    const run = () => {
      text.value = content;
      known = "";
      choices = {};
      changed(0);
      fill(source, t("name_list.from_file", { name: shortened(file.name) }));
    };
    if (!text.value.trim()) return run();
    askFirst(
      shortened(file.name),
      { label: t("name_list.replace"), run },
      t("name_list.replace_detail"),
    );
  }

  /** @param {FileList | null | undefined} files */
  function take(files) {
    if (!files?.length) return;
    filesUnderWay++;
    load(files[0])
      .catch(notice.catch)
      .finally(() => filesUnderWay--);
  }

  /**
   * The names in it now. If anything was guessed or left out that he has not seen yet, it is shown
   * and a refusal is thrown, so his next press goes on.
   */
  async function read() {
    if (filesUnderWay) throw refused("name_list_unseen");
    const seen = JSON.stringify(shown);
    while (!(await refresh()));
    if (!shown) return [];
    if (JSON.stringify(shown) !== seen && needsLook(shown)) throw refused("name_list_unseen");
    return usedNames(shown).map(({ name }) => name);
  }

  function forget() {
    text.value = "";
    changed(0);
  }

  text.oninput = (event) => {
    const isPasted = event instanceof InputEvent && event.inputType.startsWith("insertFrom");
    changed(isPasted ? 0 : TYPING_MILLISECONDS);
  };
  text.ondrop = (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    take(event.dataTransfer?.files);
  };
  // Without `accept`, since a phone would grey out an .xlsx and not say why.
  const input = html("input", { type: "file", hidden: true });
  input.onchange = () => {
    take(input.files);
    input.value = ""; // so that the same file can be chosen again
  };
  if (text.value) show();
  const element = html(
    "div",
    { class: "names-field" },
    field(label, text),
    html(
      "div",
      { class: "file" },
      input,
      button(t("name_list.file"), () => input.click()),
      source,
    ),
    notice.element,
    preview,
  );
  return { element, read, count, forget };
}
