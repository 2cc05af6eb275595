// The form for a season's next night, which starts as the last one was. It outlives a reload.

import { nameField, termsFields, usualTerms } from "../../components/club/terms-fields.js";
import { termsLine } from "../../components/club/terms-words.js";
import { headCount, nobody, whoCame } from "../../components/club/who-came.js";
import { page } from "../../components/page/page.js";
import { randomKey } from "../../model/random-key.js";
import { refusalOf } from "../../model/refusal.js";
import { request } from "../../net/backend.js";
import { fill, fillIfChanged, html } from "../../ui/dom.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { day, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside, askFirst, button } from "../../ui/widgets.js";
import { SeasonController } from "./controller.js";
import { leaveFor } from "./leaving.js";
import { requestList } from "./linking.js";
import { tonight } from "./words.js";

/**
 * @typedef {object} Draft
 * @property {string} key
 * @property {string} after the ID of the latest night; a draft from before another is dropped
 * @property {Schemas["TournamentTerms"]} terms
 * @property {import("../../components/club/who-came.js").Present} present
 * @property {boolean} [isSent] it may have been made, though no answer came
 */

/** Last week's guests are offered, but not ticked. @param {Season} season @param {string} note @returns {Draft} */
function draftOf({ nights, last_night: last, standings }, note) {
  const after = nights[0]?.id ?? "";
  const name = t("terms.usual_name", { day: day(Date.now() / 1000) });
  const kept = JSON.parse(readNote(note) ?? "null");
  if (kept?.after === after) return { ...kept, terms: { name, ...kept.terms } };
  const came = standings.filter(
    (one) => one.status === "member" && last?.members.includes(one.member),
  );
  const present = { ...nobody(), members: came.map(({ member }) => member) };
  return { key: randomKey(), after, present, terms: { ...(last?.terms ?? usualTerms()), name } };
}

/** @param {SeasonController} season */
function nightForm(season) {
  const { id, last_night } = season.view;
  const note = `tavla.night.${id}`;
  const draft = draftOf(season.view, note);
  const { terms, present } = draft;
  const [line, open] = [html("span"), html("div")];
  const count = html("span", { role: "status" });
  const ticks = whoCame(present, changed);
  let isMaking = false;

  function changed() {
    // A name that he has not typed takes the date of the day on which the draft is opened again.
    const isUsual = terms.name === t("terms.usual_name", { day: day(Date.now() / 1000) });
    keepNote(
      note,
      JSON.stringify({ ...draft, terms: { ...terms, name: isUsual ? undefined : terms.name } }),
    );
    describe();
  }

  function describe() {
    line.textContent = termsLine(terms);
    count.textContent = t("night.present", { count: headCount(present) });
    count.dispatchEvent(new Event("change", { bubbles: true })); // the terms' fields count them too
  }

  async function create() {
    if (isMaking) return;
    [isMaking, draft.isSent] = [true, true];
    changed();
    const { members, names: entrants, guests } = present;
    const body = { ...terms, season: id, members, entrants, guests, key: draft.key };
    try {
      const night = await request("POST /api/v1/tournaments", { body });
      keepNote(note, null);
      await leaveFor(`#/tournament/${night.id}`, season.signal);
    } catch (error) {
      [isMaking, draft.isSent] = [false, refusalOf(error).code === "offline"];
      changed();
      season.notice.catch(error);
      draw();
    }
  }

  function press() {
    const [name, other] = [ticks.unfinished(), tonight(season.view)];
    season.notice.show(name && t("night.unfinished", { name }));
    if (name) return ticks.focus();
    if (!other || draft.isSent) return create();
    askFirst(
      t("night.another"),
      { label: t("night.create_another"), run: create },
      t("night.is_open", other),
    );
  }

  function draw() {
    ticks.show(season.view);
    describe();
    const other = !isMaking && tonight(season.view);
    const link = other && html("a", { href: `#/tournament/${other.id}` }, t("night.go"));
    fillIfChanged(open, other, () => [
      other && html("p", { class: "verdict" }, t("night.is_open", other), " ", link),
    ]);
  }

  const fields = [
    nameField(terms, changed),
    ...termsFields(terms, changed, () => headCount(present), true),
  ];
  const parts = [
    open,
    html(
      "details",
      { class: "card night-terms" },
      html("summary", {}, line, html("b", {}, t("night.change"))),
      html("div", { class: "stack" }, ...fields),
    ),
    html("div", {}, html("h2", {}, t("night.who")), last_night && aside(t("night.preset"))),
    ticks.element,
    html("footer", {}, season.notice.element, count, button(t("night.create"), press, "primary")),
  ];
  return { parts, draw };
}

/** @param {AbortSignal} signal @param {string} id */
export function nightScreen(signal, id) {
  const season = new SeasonController(signal, id, draw);
  const requests = requestList(season);
  const back = html("a", { href: season.route }, t("season.back"));
  const content = html("div", { class: "stack" });
  /** @type {ReturnType<typeof nightForm> | undefined} */
  let form;

  function draw() {
    back.textContent = printable(season.view.name);
    requests.draw();
    if (!season.isOrganiser) {
      form = undefined;
      return fill(content, html("p", {}, t("night.organisers_only")));
    }
    if (!form) {
      form = nightForm(season);
      fill(content, ...form.parts);
    }
    form.draw();
  }

  const top = [back, html("h1", {}, t("night.new")), season.status.element, requests.element];
  return page("", html("main", { class: "tournament season new-night" }, ...top, content));
}
