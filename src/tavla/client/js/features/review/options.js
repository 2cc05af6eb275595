// The dialog about a review as a whole: what made it, how it is read, sharing, saving and deleting.

import { openDecisionExport } from "../../components/analysis/decision-export.js";
import { askToDelete, readingChoice, reviewDate } from "../../components/analysis/kept-review.js";
import { openExport } from "../../components/matches/export-dialog.js";
import { Notice } from "../../components/page/notice.js";
import { shareLink } from "../../components/page/share-link.js";
import { onDevice } from "../../model/place.js";
import { keptLink } from "../../model/study-links.js";
import { request } from "../../net/backend.js";
import { replaceWith } from "../../ui/address.js";
import { fill, html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside, button, openDialog, toggle } from "../../ui/widgets.js";
import { openFileExport } from "./file-export.js";

/** @import { Review } from "./state.js" */

/** Of a file with many players, only the one below can be chosen. @param {Review} review */
function exportPlays(review) {
  const { id, players } = review.view;
  const offered = players.length > 2 ? [review.me] : [review.me, 1 - review.me];
  const names = new Map(offered.map((player) => [player, review.nameOf(player)]));
  openDecisionExport({ kind: "review", id }, id.slice(0, 8), { names, chosen: review.me });
}

/** @param {Host} host @param {Review} review */
export function openOptions(host, review) {
  const { view } = review;
  const { id, table_id, file_name, read_as, is_own } = view;
  const path = { review_id: id };
  const notice = new Notice();
  const link = html("div", { class: "shared" });
  /** @param {Schemas["ReviewChange"]} body */
  const change = (body) => {
    notice.show();
    return request("PATCH /api/reviews/{review_id}", { path, body });
  };
  const showLink = async () => {
    const content = view.shared && (await shareLink(keptLink(id)));
    fill(link, view.shared && content);
  };

  let sharing = Promise.resolve();
  const share = toggle(t("review.share"), view.shared, (shared) => {
    const apply = async () => {
      await change({ shared });
      view.shared = shared;
      await showLink();
    };
    sharing = sharing.then(apply).catch((error) => {
      notice.catch(error);
      Object.assign(share.control ?? {}, { checked: view.shared });
    });
  });

  const reading = html("div");
  const showReading = () => {
    const choose = (/** @type {NonNullable<typeof read_as>} */ chosen) =>
      change({ read_as: chosen }).then(loadAgain, (error) => {
        notice.catch(error);
        showReading();
      });
    fill(reading, is_own && read_as && readingChoice(read_as, choose));
  };
  const loadAgain = () => dialog.isConnected && dispatchEvent(new HashChangeEvent("hashchange"));

  const deleted = (/** @type {Promise<unknown>} */ deletion) =>
    deletion.then(() => replaceWith("#/review"), notice.catch);
  const exportInstead = () => {
    dialog.close();
    exportPlays(review);
  };
  const dialog = openDialog(
    t("review.options"),
    dotted([file_name && printable(file_name), reviewDate(view)]),
    reading,
    read_as === "western" && aside(t("files.western")),
    !onDevice && (table_id ? html("p", {}, t("review.of_table")) : is_own && share),
    notice.element,
    link,
    table_id
      ? button(t("export.title"), () =>
          openExport(host.session(table_id), table_id).catch(notice.catch),
        )
      : is_own && button(t("export.title"), () => openFileExport(view)),
    button(t("exporting.title"), exportInstead, "export"),
    is_own && button(t("review.delete"), () => askToDelete(view, deleted), "danger"),
  );
  showReading();
  if (!onDevice) showLink().catch(notice.catch);
}
