// The dialog that shows a position's picture, and copies, shares or saves it.

import { Notice } from "../../components/page/notice.js";
import { questionAbout } from "../../model/decision.js";
import { rankedPlays } from "../../model/findings.js";
import { OFFLINE, RefusalError } from "../../model/refusal.js";
import { retry } from "../../model/retry.js";
import { announce, fill, html } from "../../ui/dom.js";
import { colourOf } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button, download, openDialog, whileOpen } from "../../ui/widgets.js";
import { captionOf } from "./picture-caption.js";
import { paint } from "./picture-painter.js";

/** @import { Shown } from "./commands.js" */

const NAME = "tavla-position";

/**
 * The picture is made before any of these is pressed: Safari copies and shares only during a press.
 * @param {File} file @param {string} address its own @param {string} diagram the SVG's address
 * @param {Notice} notice
 */
function buttons(file, address, diagram, notice) {
  async function copy() {
    try {
      await navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]);
    } catch {
      return notice.show(t("picture.not_copied"));
    }
    notice.show();
    copier.textContent = t("action.copied");
    announce(t("action.copied"));
  }
  // Closing the device's share sheet counts as a failure.
  const share = () => navigator.share({ files: [file] }).catch(() => {});
  const canCopy = "ClipboardItem" in globalThis && !!navigator.clipboard?.write;
  const copier = button(t("action.copy"), copy, "primary");
  return [
    canCopy && copier,
    navigator.canShare?.({ files: [file] }) && button(t("action.share"), share),
    button(t("picture.png"), () => download(address, file.name), canCopy ? "" : "primary"),
    button(t("picture.svg"), () => download(diagram, `${NAME}.svg`)),
  ];
}

/** @param {string} address @returns {Promise<HTMLImageElement>} */
const loaded = (address) =>
  new Promise((resolve, reject) => {
    const image = html("img", { src: address });
    image.onload = () => resolve(image);
    image.onerror = () => reject(new RefusalError(OFFLINE));
  });

/**
 * The engine's figures, for a picture that is opened before the editor has them.
 * @param {Analyst} analyst @param {Decision} decision @param {AbortSignal} signal
 */
async function judged(analyst, decision, signal) {
  const { roll } = decision;
  if (!roll) return { chances: await analyst.evaluate(questionAbout(decision), signal) };
  const plays = await rankedPlays(analyst, decision, roll, signal);
  return { findings: { decision, plays }, chosen: plays[0] };
}

/** @param {Analyst} analyst @param {Shown} shown */
export async function openPicture(analyst, { decision, known: findings, chosen }) {
  const [{ mover = 0 }, chances] = [decision, findings.evaluation];
  const notice = new Notice();
  const view = html(
    "div",
    { class: "view" },
    html("progress", { "aria-label": t("picture.open") }),
  );
  const row = html("div", { class: "row" });
  const dialog = openDialog(t("picture.open"), view, notice.element, row);
  dialog.classList.add("position-picture");
  const signal = whileOpen(dialog);
  const isJudged = decision.roll ? findings.plays.length : chances;
  // Where the engine refuses, the picture has the board alone.
  const known = isJudged
    ? { findings, chosen, chances }
    : await retry(() => judged(analyst, decision, signal), signal, notice.report);
  const caption = captionOf(decision, { ...known, mover });
  const { position, hit_and_run } = questionAbout(decision);
  const [roll, play] = [decision.roll?.join("") ?? "", known?.chosen?.play ?? ""];
  const drawing = { position, roll, play, hit_and_run, dark: colourOf(mover) === "black" };

  async function make() {
    await analyst.read(position, signal); // an image cannot tell why it was refused
    const diagram = await loaded(await analyst.diagram(drawing));
    return { diagram, png: await paint(diagram, caption) };
  }
  const made = await retry(make, signal, notice.report);
  if (!made) return void fill(view);
  const file = new File([made.png], `${NAME}.png`, { type: made.png.type });
  const address = URL.createObjectURL(file);
  signal.addEventListener("abort", () => URL.revokeObjectURL(address));
  const image = html("img", { src: address, alt: [caption.title, ...caption.above].join(". ") });
  // Until it has its size, it would move the buttons from under a finger.
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  fill(view, image);
  fill(row, ...buttons(file, address, made.diagram.src, notice));
}
