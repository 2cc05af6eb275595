// The top bar's part with her matches that go on while she looks at another screen.

import { inSight, running } from "../../components/matches/running-clocks.js";
import { topBar } from "../../components/page/top-bar.js";
import { isForNewTab } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { askBeforeLeaving } from "./dialogs/confirmations.js";
import { isAtStake } from "./display/stakes.js";
import { forget, leaveFor, stays, views } from "./followed.js";
import { MatchRow } from "./match-row.js";

/** The links and buttons that lead to the first screen. */
const HOME = 'a[href="#/"], [data-home]';
/** Each takes one of the socket's channels, which the screen needs too. */
const MOST_ROWS = 6;

const element = html("div", { class: "match-bar" });
/** @type {Map<string, MatchRow>} */
const rows = new Map();

function shownScreen() {
  const [, screen, argument] = location.hash.split("/");
  return { screen, table: screen === "table" ? argument : undefined };
}

/** Call it after each change of screen. @param {Host} host @param {boolean} isBarred */
export function resetMatchBar(host, isBarred) {
  const { screen, table } = shownScreen();
  if (isBarred) for (const id of tablesToFollow()) forget(id);
  else leaveFor(screen, table);
  for (const row of rows.values()) row.draw(); // the language may have changed
  showMatchBar(host);
}

const tablesToFollow = () => new Set([...inSight.keys(), ...(running ?? []), ...stays()]);

/** Give each table its row, but the one on the screen. @param {Host} host */
export function showMatchBar(host) {
  const { table } = shownScreen();
  const wanted = [...tablesToFollow()].filter((id) => id !== table).slice(0, MOST_ROWS);
  for (const [id, row] of rows) {
    if (wanted.includes(id)) continue;
    row.close();
    rows.delete(id);
    if (id !== table) forget(id);
  }
  for (const id of wanted.filter((one) => !rows.has(one))) {
    const row = new MatchRow(host.session(id), id, () => {
      forget(id);
      showMatchBar(host);
    });
    rows.set(id, row);
    // By ID, so that each has the same place after a reload and on the way back from its table.
    const next = [...rows.keys()].sort().find((other) => other > id);
    element.insertBefore(row.element, rows.get(next ?? "")?.element ?? null);
  }
  topBar.show("clocks", rows.size ? element : undefined);
}

/** Going to the first screen leaves the tables at which she stays, so this asks first. @param {MouseEvent} event */
function guard(event) {
  const goesHome = event.target instanceof Element && event.target.closest(HOME);
  if (!goesHome || isForNewTab(event)) return;
  const left = stays().flatMap((id) => (rows.has(id) && views.get(id)) || []);
  if (!left.some(isAtStake)) return;
  event.preventDefault();
  event.stopPropagation();
  askBeforeLeaving();
}

addEventListener("click", guard, { capture: true });
