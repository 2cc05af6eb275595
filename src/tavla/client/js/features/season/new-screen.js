// The form for a new season. What has been typed outlives a reload.

import { namesField } from "../../components/club/names-field.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { me, requirePlayer } from "../../components/players/me.js";
import { randomKey } from "../../model/random-key.js";
import { renewal } from "../../model/renewal.js";
import { request, retryRequest } from "../../net/backend.js";
import { fill, html } from "../../ui/dom.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { button, dropdown } from "../../ui/widgets.js";
import { leaveFor } from "./leaving.js";
import { asTyped, seasonFields, termsOf } from "./terms-fields.js";

const USUAL = { points: [10, 6, 3], attendance: 1, best: null, listed: false };
const SEASONS_OFFERED = 50;

/** @param {AbortSignal} signal @param {string} earlier a season to go on from, or "" */
export function newSeasonScreen(signal, earlier) {
  const note = `tavla.season.${earlier}`;
  const year = new Date().getFullYear();
  const name = t("season.usual_name", { year });
  const kept = JSON.parse(readNote(note) ?? "null");
  /** @type {{key: string, earlier: string, typed: ReturnType<typeof asTyped>}} */
  const draft = kept ?? { key: randomKey(), earlier, typed: asTyped({ name, ...USUAL }) };
  const keep = () => keepNote(note, JSON.stringify(draft));
  /** The names of those who are taken over. @type {string[]} */
  let taken = [];
  const names = namesField(`${note}.names`, { taken: () => taken });
  const [notice, renew] = [new Notice(), renewal(signal)];
  const [fields, chooser] = [html("div", { class: "stack" }), html("div")];
  const takenNote = html("small", { role: "status" });
  const drawFields = () => fill(fields, ...seasonFields(draft.typed, keep));

  /** @param {boolean} withPoints whether its scoring fills the fields */
  async function readEarlier(withPoints) {
    const options = { path: { season_id: draft.earlier }, signal: renew() };
    [taken, takenNote.textContent] = [[], ""];
    const season =
      draft.earlier && (await retryRequest("GET /api/seasons/{season_id}", options, notice.report));
    if (!season) return;
    taken = season.standings.flatMap((one) => (one.status === "member" && one.name) || []);
    takenNote.textContent = t("season.taken", { count: taken.length });
    if (!withPoints) return;
    if (season.name === draft.typed.name)
      draft.typed.name = t("season.usual_name", { year: year + 1 });
    draft.typed = asTyped({ ...season, name: draft.typed.name, listed: draft.typed.listed });
    drawFields();
  }

  async function offerEarlier() {
    const query = { mine: true, limit: SEASONS_OFFERED };
    const seasons = me && (await retryRequest("GET /api/seasons", { query, signal }));
    const own = new Map(seasons?.flatMap((one) => (one.organises ? [[one.id, one.name]] : [])));
    if (signal.aborted) return;
    if (!own.has(draft.earlier)) draft.earlier = "";
    if (!own.size) return;
    const textOf = (/** @type {string} */ id) => printable(own.get(id) ?? t("season.take_none"));
    const list = dropdown(
      t("season.take_over"),
      ["", ...own.keys()],
      textOf,
      draft.earlier,
      (id) => {
        draft.earlier = id;
        keep();
        readEarlier(false);
      },
    );
    fill(chooser, list, takenNote);
    readEarlier(!kept && !readNote(note));
  }

  async function create() {
    notice.show();
    const [terms, members] = [termsOf(draft.typed), await names.read()];
    if (!(await requirePlayer())) return;
    keep();
    const body = { ...terms, members, earlier: draft.earlier || null, key: draft.key };
    const { id } = await request("POST /api/seasons", { body });
    keepNote(note, null);
    names.forget();
    await leaveFor(`#/season/${id}`, signal);
  }

  drawFields();
  offerEarlier();
  const main = html(
    "main",
    { class: "tournament season" },
    html("h1", {}, t("season.new")),
    html("p", {}, t("season.detail")),
    html("section", { class: "card" }, fields),
    html(
      "section",
      { class: "card" },
      html("h2", {}, t("season.tab_members")),
      chooser,
      names.element,
      html("small", {}, t("season.members_later")),
    ),
    notice.element,
    button(t("season.create"), () => create().catch(notice.catch), "primary"),
  );
  return page("", main);
}
