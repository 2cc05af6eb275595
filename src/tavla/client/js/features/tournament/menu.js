// A tournament's menu: showing it to others, paper, and what only an organiser can do.

import { saveCsv } from "../../components/club/csv.js";
import { nameField, termsFields } from "../../components/club/terms-fields.js";
import { Notice } from "../../components/page/notice.js";
import { shareLink } from "../../components/page/share-link.js";
import { NameSearch } from "../../components/players/name-search.js";
import { request, urlOf } from "../../net/http.js";
import { replaceWith } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import {
  aside,
  askFirst,
  button,
  commandList,
  form,
  leadsTo,
  openDialog,
  whileOpen,
} from "../../ui/widgets.js";
import { isEndedEarly, nameLabel } from "./words.js";

/** @import { TournamentController } from "./controller.js" */

/** @param {TournamentController} tournament @param {"tournament" | "tv"} screen */
export async function openLink(tournament, screen) {
  const route = `#/${screen}/${tournament.view.id}`;
  const link = await shareLink(route).catch(tournament.notice.catch);
  if (!link || tournament.connection.signal.aborted) return;
  const here = screen === "tv" && html("a", { href: route }, t("link.tv_here"));
  openDialog(t(`link.${screen}`), t(`link.${screen}_detail`), link, here);
}

/** @param {Tournament} view */
const saveStandings = ({ id, name }) =>
  saveCsv(name, (query) =>
    urlOf("GET /api/tournaments/{tournament_id}/standings.csv", {
      path: { tournament_id: id },
      query,
    }),
  );

/** @param {TournamentController} tournament */
function openOrganisers(tournament) {
  const { organisers } = tournament.view;
  const [open, refusal] = [new AbortController(), new Notice()];
  const without = organisers.map(({ id }) => id);
  const search = new NameSearch({ label: t("organisers.name"), signal: open.signal, without });
  const add = () => {
    refusal.show();
    return tournament.connection.send({ kind: "add_organiser", name: search.value }).then(
      () => {
        dialog.close();
        openOrganisers(tournament);
      },
      (error) => search.explain(error) || refusal.catch(error),
    );
  };
  const dialog = tournament.openForm(t("organisers.title"), (command, notice) => [
    // First, so that its suggestions have room.
    form("", search.element, button(t("organisers.add"), add, "primary"), refusal.element),
    aside(t("organisers.detail")),
    html(
      "ul",
      { class: "entrant-rows" },
      ...organisers.map(({ id, ...organiser }) =>
        html(
          "li",
          {},
          html("div", {}, nameLabel(organiser)),
          organisers.length > 1 &&
            command(t("editor.remove"), () => ({ kind: "remove_organiser", player_id: id })),
        ),
      ),
    ),
    notice,
  ]);
  whileOpen(dialog).addEventListener("abort", () => open.abort());
}

/** @param {TournamentController} tournament */
function openTerms(tournament) {
  const { name, phase } = tournament.view;
  const terms = { ...tournament.view.terms, name };
  tournament.openForm(t("menu.terms"), (command, notice) => [
    nameField(terms, () => {}),
    ...(phase === "entry" ? termsFields(terms, () => {}) : [aside(t("terms.fixed"))]),
    notice,
    command(t("names.save"), () => ({ kind: "terms", terms }), "primary"),
  ]);
}

/** @param {TournamentController} tournament */
export function openMenu(tournament) {
  const { view, isOrganiser } = tournament;
  const { id, phase, terms } = view;
  const print = (what = "") => leadsTo(t(`print.${what}`), `#/print/${id}/${what}`);
  const remove = () =>
    request("DELETE /api/tournaments/{tournament_id}", { path: { tournament_id: id } }).then(
      () => replaceWith("#/tournaments"),
      tournament.notice.catch,
    );
  /** @param {string} key @param {() => unknown} run @returns {Command} */
  const asking = (key, run) => ({
    label: t(key),
    run: () => askFirst(view.name, { label: t(key), run }, t(`${key}_detail`)),
  });
  const isDrawn = phase !== "entry";
  const commands = [
    { label: t("link.tournament"), run: () => openLink(tournament, "tournament") },
    { label: t("link.tv"), run: () => openLink(tournament, "tv") },
    print("poster"),
    isDrawn && print("draw"),
    phase === "running" && print("sheets"),
    isDrawn && { label: t("menu.csv"), run: () => saveStandings(view) },
    isOrganiser && { label: t("menu.terms"), run: () => openTerms(tournament) },
    isOrganiser && { label: t("organisers.title"), run: () => openOrganisers(tournament) },
    isOrganiser &&
      phase === "running" &&
      terms.format !== "knockout" &&
      asking("menu.finish", () => tournament.act({ kind: "finish" })),
    isOrganiser &&
      isEndedEarly(view) && {
        label: t("menu.resume"),
        run: () => tournament.act({ kind: "resume" }),
      },
    isOrganiser && phase !== "over" && asking("menu.delete_tournament", remove),
  ];
  openDialog(t("menu.title"), commandList(commands));
}
