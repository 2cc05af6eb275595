// A tournament's menu: showing it to others, paper, and what only an organiser can do.

import { saveCsv } from "../../components/club/csv.js";
import { openLinkDialog } from "../../components/club/link-dialog.js";
import { openOrganisers } from "../../components/club/organisers-dialog.js";
import { nameField, termsFields } from "../../components/club/terms-fields.js";
import { urlOf } from "../../net/http.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, askFirst, commandList, leadsTo, openDialog } from "../../ui/widgets.js";
import { askToDelete } from "./deletion.js";
import { askToUnlink, askToWithdraw } from "./entrants.js";
import { playToo } from "./joining.js";
import { areFinal, isEndedEarly } from "./words.js";

/** @import { TournamentController } from "./controller.js" */

/** @param {TournamentController} tournament @param {"tournament" | "tv"} screen */
export function openLink({ view, notice, connection: { signal } }, screen) {
  const here = screen === "tv" && t("link.tv_here");
  return openLinkDialog(`#/${screen}/${view.id}`, `link.${screen}`, signal, here).catch(
    notice.catch,
  );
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
function openTerms(tournament) {
  const { name, phase, season, standings } = tournament.view;
  const count = () => standings.length;
  const terms = { ...tournament.view.terms, name };
  tournament.openForm(t("menu.terms"), (command, notice) => [
    nameField(terms, () => {}),
    ...(phase === "entry"
      ? termsFields(terms, () => {}, count, !!season)
      : [aside(t("terms.fixed"))]),
    phase === "entry" && standings.some(({ player }) => player) && aside(t("terms.asked_again")),
    notice,
    command(t("names.save"), () => ({ kind: "terms", terms }), "primary"),
  ]);
}

/** @param {TournamentController} tournament */
export function openMenu(tournament) {
  const { view, isOrganiser, entry } = tournament;
  const { id, phase, terms, season } = view;
  const print = (what = "") => leadsTo(t(`print.${what}`), `#/print/${id}/${what}`);
  /** @param {string} key @param {() => unknown} run @returns {Command} */
  const asking = (key, run) => ({
    label: t(key),
    run: () => askFirst(view.name, { label: t(key), run }, t(`${key}_detail`)),
  });
  const isDrawn = phase !== "entry";
  const isKnockout = terms.format === "knockout";
  const onlyConsolation = areFinal(view);
  const organisers = () =>
    openOrganisers(
      () => tournament.view.organisers,
      (change) => tournament.connection.send(change),
    );
  /** @param {boolean} listed */
  const list = (listed) => () => tournament.act({ kind: "list", listed });
  const showing = [
    { label: t("link.tournament"), run: () => openLink(tournament, "tournament") },
    { label: t("link.tv"), run: () => openLink(tournament, "tv") },
    print("poster"),
    isDrawn && print("draw"),
    phase === "running" && print("sheets"),
    isDrawn && { label: t("menu.csv"), run: () => saveStandings(view) },
  ];
  const organising = [
    isOrganiser && { label: t("menu.terms"), run: () => openTerms(tournament) },
    // A night has its season's organisers, and is listed with it.
    ...(isOrganiser && !season
      ? [
          { label: t("organisers.title"), run: organisers },
          view.listed
            ? { label: t("menu.unlist"), run: list(false) }
            : asking("menu.list", list(true)),
        ]
      : []),
    isOrganiser &&
      phase === "running" &&
      (onlyConsolation || !isKnockout) &&
      asking(onlyConsolation ? "menu.finish_consolation" : "menu.finish", () =>
        tournament.act({ kind: "finish" }),
      ),
    isOrganiser &&
      isEndedEarly(view) && {
        label: t("menu.resume"),
        run: () => tournament.act({ kind: "resume" }),
      },
    tournament.mayDelete && {
      label: t("menu.delete_tournament"),
      run: () => askToDelete(tournament),
    },
  ];
  const own = [
    entry &&
      tournament.mayWithdraw && {
        label: t("entrants.leave"),
        run: () => askToWithdraw(tournament, entry),
      },
    entry
      ? { label: t("unlink.me"), run: () => askToUnlink(tournament, entry) }
      : playToo(tournament),
  ];
  const parts = Object.entries({ own, showing, organising }).flatMap(([key, commands]) =>
    commands.some(Boolean) ? [html("h3", {}, t(`menu.${key}`)), commandList(commands)] : [],
  );
  openDialog(t("menu.title"), ...parts).classList.add("club-menu");
}
