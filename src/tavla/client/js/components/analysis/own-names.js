// Which of the names in her files are the student's own.

import { request, retryRequest } from "../../net/backend.js";
import { fill, html } from "../../ui/dom.js";
import { listed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { button, card, openDialog, toggle, whileOpen } from "../../ui/widgets.js";
import { Notice } from "../page/notice.js";

/** @param {() => unknown} saved */
async function chooseNames(saved) {
  const notice = new Notice();
  const list = html("div", { class: "names" });
  const dialog = openDialog(t("names.title"), t("names.detail"), list, notice.element);
  const names = await retryRequest(
    "GET /api/own-names",
    { signal: whileOpen(dialog) },
    notice.report,
  );
  if (!names) return;
  const toggles = names.map((one) =>
    toggle(`${printable(one.name)} (${one.matches})`, one.is_own, (checked) => {
      one.is_own = checked;
    }),
  );
  const save = () => {
    const body = { names: names.filter(({ is_own }) => is_own).map(({ name }) => name) };
    return request("PUT /api/own-names", { body }).then(() => {
      dialog.close();
      return saved();
    }, notice.catch);
  };
  fill(list, ...toggles);
  notice.element.after(button(t("names.save"), save, "primary"));
}

/** A card that asks, as long as she has never said. @param {Schemas["ProgressView"]} progress @param {() => unknown} saved */
export const nameCard = ({ names, unclaimed }, saved) =>
  unclaimed > 0 &&
  !names.length &&
  card(
    "",
    t("names.title"),
    t("names.why"),
    button(t("names.choose"), () => void chooseNames(saved), "primary"),
  );

/** A line that says what she has said. @param {Schemas["ProgressView"]} progress @param {() => unknown} saved */
export const nameLine = ({ names, unclaimed }, saved) =>
  names.length > 0 &&
  html(
    "div",
    { class: "own-names" },
    html(
      "small",
      {},
      t("names.yours", { names: listed(names) }),
      unclaimed > 0 && ` ${t("names.unclaimed", { count: unclaimed })}`,
    ),
    button(t("review.change"), () => void chooseNames(saved)),
  );
