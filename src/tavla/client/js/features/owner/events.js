// The owner's lists of tournaments and seasons, in which he voids one or gives it an organiser.

import { Notice } from "../../components/page/notice.js";
import { pagedSection } from "../../components/page/paged-section.js";
import { NameSearch } from "../../components/players/name-search.js";
import { shownName } from "../../components/players/player-label.js";
import { request, retryRequest } from "../../net/backend.js";
import { html } from "../../ui/dom.js";
import { day, dotted, listed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import {
  aside,
  askFirst,
  button,
  commandList,
  field,
  form,
  iconButton,
  openDialog,
  whileOpen,
} from "../../ui/widgets.js";

/** @typedef {{id: string, name: string, created_at: number, organisers: string[], orphaned: boolean}} ClubEvent */

/** @param {string} title @param {(organiser: string) => Promise<unknown>} appoint */
function askForOrganiser(title, appoint) {
  const [open, notice] = [new AbortController(), new Notice()];
  const search = new NameSearch({ label: t("organisers.name"), signal: open.signal });
  const send = () =>
    appoint(search.value).then(
      () => dialog.close(),
      (error) => search.explain(error) || notice.catch(error),
    );
  const dialog = openDialog(
    title,
    form("", search.element, button(t("oversight.appoint"), send, "primary"), notice.element),
    aside(t("oversight.appoint_detail")),
  );
  whileOpen(dialog).addEventListener("abort", () => open.abort());
  search.input.focus();
}

/**
 * @template {ClubEvent} Row
 * @param {object} list
 * @param {"tournament" | "season"} list.kind
 * @param {(search: string, limit: number, report: ShowRefusal) => Promise<Row[] | undefined>} list.load
 * @param {(row: Row, organiser: string) => Promise<unknown>} list.appoint
 * @param {(row: Row) => {notes?: unknown[], flaw?: Optional<string>, isGone?: boolean, command?: Command}} [list.more]
 */
function eventsCard({ kind, load, appoint, more = () => ({}) }) {
  const oninput = () => void card.refresh();
  const search = html("input", { type: "text", maxlength: 100, oninput });
  const card = pagedSection({
    name: "card",
    title: t(`oversight.${kind}s`),
    first: 5,
    empty: t("oversight.none"),
    load: (limit, report) => load(search.value, limit, report),
    draw: (events) => html("ul", { class: "rows" }, ...events.map(row)),
  });

  /** @param {Row} event @returns {HTMLElement} */
  function row(event) {
    const { notes = [], flaw, isGone, command } = more(event);
    const name = printable(event.name) || t("scores.deleted");
    const names = listed(event.organisers.map(shownName));
    const save = (organiser = "") => appoint(event, organiser).then(card.refresh);
    const needsOne = event.orphaned && !isGone;
    const commands = [
      needsOne && { label: t("oversight.new_organiser"), run: () => askForOrganiser(name, save) },
      command,
    ];
    const problem = flaw || (needsOne && t("oversight.orphaned"));
    const manage = () => openDialog(name, commandList(commands));
    return html(
      "li",
      {},
      html(
        "div",
        {},
        isGone ? name : html("a", { href: `#/${kind}/${event.id}` }, name),
        html(
          "small",
          {},
          dotted([...notes, day(event.created_at), names && t("tournament.by", { names })]),
        ),
        problem && html("small", { class: "danger" }, problem),
      ),
      commands.some(Boolean) && iconButton("edit", t("owner.manage", { name }), manage),
    );
  }

  card.element.firstElementChild?.after(field(t(`oversight.find_${kind}`), search));
  return card;
}

/** @param {string} key @param {AbortSignal} signal @param {() => unknown} ratingsChanged */
export function eventCards(key, signal, ratingsChanged) {
  /** @param {Schemas["OverseenTournamentView"]} tournament @returns {Command} */
  function voiding({ id, name, void: isVoid }) {
    const text = isVoid ? "oversight.unvoid" : "oversight.void";
    const run = () =>
      request("POST /api/owner/tournament", { body: { key, id, void: !isVoid } }).then(
        () => Promise.all([tournaments.refresh(), ratingsChanged()]),
        tournaments.catch,
      );
    const [label, title] = [t(text), printable(name) || t("scores.deleted")];
    return { label, run: () => askFirst(title, { label, run }, t(`${text}_detail`)) };
  }
  /** @type {ReturnType<typeof pagedSection>} */
  const tournaments = eventsCard({
    kind: "tournament",
    load: (search, limit, report) =>
      retryRequest("POST /api/owner/tournaments", { body: { key, search, limit }, signal }, report),
    appoint: ({ id }, organiser) =>
      request("POST /api/owner/tournament", { body: { key, id, organiser } }),
    more: (one) => ({
      notes: [
        one.season_name && printable(one.season_name),
        one.deleted ? t("oversight.deleted") : t("tournament.entrants", { count: one.entrants }),
      ],
      flaw: one.void && t("tournament.void"),
      isGone: one.deleted,
      command: voiding(one),
    }),
  });
  const seasons = eventsCard({
    kind: "season",
    load: (search, limit, report) =>
      retryRequest("POST /api/owner/seasons", { body: { key, search, limit }, signal }, report),
    appoint: ({ id }, organiser) =>
      request("POST /api/owner/season", { body: { key, id, organiser } }),
  });
  return [tournaments.element, seasons.element];
}
