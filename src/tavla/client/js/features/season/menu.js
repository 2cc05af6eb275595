// A season's menu: showing it to others, paper, and what only an organiser can do.

import { saveCsv } from "../../components/club/csv.js";
import { openForm } from "../../components/club/form-dialog.js";
import { openLinkDialog } from "../../components/club/link-dialog.js";
import { openOrganisers } from "../../components/club/organisers-dialog.js";
import { request, urlOf } from "../../net/http.js";
import { replaceWith } from "../../ui/address.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside, commandList, leadsTo, openDialog } from "../../ui/widgets.js";
import { openWhoAmI } from "./linking.js";
import { askBefore } from "./member-dialogs.js";
import { asTyped, seasonFields, termsOf } from "./terms-fields.js";

/** @import { SeasonController } from "./controller.js" */

/** @param {SeasonController} season @param {boolean} isForTelevision */
export function openLink({ route, signal, notice }, isForTelevision) {
  const opening = isForTelevision
    ? openLinkDialog(`${route}/tv`, "link.tv", signal, t("link.tv_here"))
    : openLinkDialog(route, "season.link", signal, t("print.poster"), `${route}/poster`);
  return opening.catch(notice.catch);
}

/** It sends only what he has changed, and so undoes nothing of another organiser's. @param {SeasonController} season */
function openTerms(season) {
  const [before, typed] = [season.view, asTyped(season.view)];
  function save() {
    const changes = Object.entries(termsOf(typed)).filter(
      ([key, value]) => `${value}` !== `${before[/** @type {keyof typeof typed} */ (key)]}`,
    );
    return season.send({ kind: "terms", ...Object.fromEntries(changes) });
  }
  openForm(t("season.terms"), (command, notice) => [
    ...seasonFields(typed, () => {}),
    before.nights.length > 0 && aside(t("season.recount")),
    notice,
    command(t("names.save"), save, "primary"),
  ]);
}

/** @param {SeasonController} season */
function askToDelete({ view, path }) {
  async function remove() {
    await request("DELETE /api/seasons/{season_id}", { path });
    replaceWith("#/tournaments");
  }
  const nights = view.nights.length > 0 && t("season.delete_nights", { count: view.nights.length });
  askBefore(printable(view.name), t("season.delete"), remove, t("season.delete_detail"), nights);
}

/** @param {SeasonController} season */
export function openMenu(season) {
  const { view, isOrganiser, route, path } = season;
  const csv = () =>
    saveCsv(view.name, (query) =>
      urlOf("GET /api/seasons/{season_id}/standings.csv", { path, query }),
    );
  const organisers = () =>
    openOrganisers(
      () => season.view.organisers,
      (change) => season.send(change),
    );
  const commands = [
    { label: t("season.link"), run: () => openLink(season, false) },
    { label: t("link.tv"), run: () => openLink(season, true) },
    leadsTo(t("season.print"), `${route}/print`),
    { label: t("season.csv"), run: csv },
  ];
  const own = [
    !season.own && { label: t("linking.play_too"), run: () => openWhoAmI(season) },
    { label: t("season.terms"), run: () => openTerms(season) },
    { label: t("organisers.title"), run: organisers },
    leadsTo(t("season.next"), `#/seasons/new/${view.id}`),
    { label: t("season.delete"), run: () => askToDelete(season) },
  ];
  openDialog(t("menu.title"), commandList([...commands, ...(isOrganiser ? own : [])]));
}
