// The dialog in which an organiser adds entrants: from a list of names, or from a night's season.

import { namesField } from "../../components/club/names-field.js";
import { headCount, nobody, whoCame } from "../../components/club/who-came.js";
import { Notice } from "../../components/page/notice.js";
import { request } from "../../net/backend.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, openDialog } from "../../ui/widgets.js";

/** @import { TournamentController } from "./controller.js" */

/** @param {TournamentController} tournament @param {Child[]} content */
function open({ view: { phase, terms } }, ...content) {
  const late = phase === "running" && t(`entrants.late_${terms.format}`);
  return openDialog(t("entrants.add"), late, ...content);
}

/** @param {TournamentController} tournament */
function addFromList(tournament) {
  const taken = () => tournament.view.standings.map(({ name }) => name);
  const names = namesField(`tavla.entrants.${tournament.view.id}`, { taken });
  const notice = new Notice();
  const add = async () => {
    const found = await names.read();
    if (found.length && !(await tournament.act({ kind: "enter", names: found }, notice))) return;
    names.forget();
    dialog.close();
  };
  const send = button(t("entrants.add"), () => add().catch(notice.catch), "primary");
  const dialog = open(tournament, names.element, notice.element, send);
}

/** @param {TournamentController} tournament @param {string} season_id */
async function addFromSeason(tournament, season_id) {
  const reading = request("GET /api/seasons/{season_id}", { path: { season_id } });
  const season = await reading.catch(tournament.notice.catch);
  if (!season || tournament.connection.signal.aborted) return;
  const [present, notice] = [nobody(), new Notice()];
  const showCount = () => {
    send.textContent = t("entrants.add_count", { count: headCount(present) });
  };
  const ticks = whoCame(present, showCount);
  const entered = () => tournament.view.standings.flatMap(({ member }) => member ?? []);
  async function add() {
    const name = ticks.unfinished();
    if (name) return notice.show(t("night.unfinished", { name }));
    if (!headCount(present)) return notice.show(t("entrants.tick_first"));
    if (await tournament.act({ kind: "enter", ...present }, notice)) return dialog.close();
    ticks.show(/** @type {Season} */ (season), entered()); // another organiser may have been first
    return showCount();
  }
  const send = button("", add, "primary");
  ticks.show(season, entered());
  showCount();
  const footer = html("footer", { class: "stack" }, notice.element, send);
  const dialog = open(tournament, ticks.element, footer);
  dialog.classList.add("adding");
}

/** @param {TournamentController} tournament */
export function openAdding(tournament) {
  const { season } = tournament.view;
  return season ? addFromSeason(tournament, season.id) : addFromList(tournament);
}
