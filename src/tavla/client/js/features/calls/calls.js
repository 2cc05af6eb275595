// Follows what waits for a player, on every screen: challenges, turns, pairings and her own offers.

import { isPublicScreen } from "../../components/matches/interruption.js";
import { offers } from "../../components/matches/offers.js";
import { ownOfferRows } from "../../components/matches/own-offers.js";
import { clockNews, inSight } from "../../components/matches/running-clocks.js";
import { areTurnsListed, isFollowed, turns } from "../../components/matches/your-turns.js";
import {
  boardCall,
  isPutAway,
  MEMORY,
  noteSeen,
  putAway,
} from "../../components/page/call-memory.js";
import { ring } from "../../components/page/ring.js";
import { showInTitle } from "../../components/page/tab-title.js";
import { barred, me } from "../../components/players/me.js";
import { renewal } from "../../model/renewal.js";
import { retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { t } from "../../ui/text.js";
import { CallBar } from "./bar.js";
import { awaitsHer, challengeCall, inOrder, noticeCall, pairingCall, turnCall } from "./kinds.js";
import { showBadge, speak } from "./signs.js";

/** @import { Call } from "./kinds.js" */

const bar = new CallBar(laterCommand);
const renewFollowing = renewal();
/** @type {(Schemas["OwnPairingView"] | Schemas["NoticeView"])[]} */
let pairings = [];
/** Whose pairings those are. @type {string | undefined} */
let playerId;
/** The calls, with their versions, that were there at the last drawing. @type {Set<string>} */
let known = new Set();
/** The tables that were in sight then. @type {string[]} */
let seen = [];

function present() {
  const [, screen, id] = location.hash.split("/");
  return { screen, id };
}

/** The lobby is where a challenge that was put away is found again. @param {Call} call */
const canBePutAway = (call) =>
  call.kind === "review" ||
  (awaitsHer(call) && !(call.kind === "challenge" && present().screen === "lobby"));

/** @param {Call} call */
const isAway = (call) => canBePutAway(call) && isPutAway(call);

/** @param {Call} call */
function laterCommand(call) {
  function run() {
    putAway(call);
    draw();
  }
  const label = t(call.kind === "review" ? "action.close" : "call.later");
  return canBePutAway(call) && !isAway(call) && { label, run };
}

/** Whether the screen says this itself. @param {Call} call */
function isOnScreen({ kind, tournament }) {
  const { screen, id } = present();
  if (kind === "review" && screen === "tournaments" && id === "scores") return true;
  return kind === "turn" ? areTurnsListed() : screen === "tournament" && id === tournament;
}

/** She needs no call to a match whose score she is keeping. @param {(typeof pairings)[0]} one */
function callsOf(one) {
  if ("scores" in one) return noticeCall(one);
  const isAtBoard =
    !one.report && !one.table && isPutAway(boardCall(one.tournament, one.id, one.version));
  return isAtBoard ? [] : pairingCall(one);
}

/** All but those of the tables that the page follows. @returns {Call[]} */
function gather() {
  const all = [
    ...ownOfferRows(),
    ...offers.challenges.map(challengeCall),
    ...(turns?.yours ?? []).map(turnCall).reverse(),
    ...pairings.flatMap(callsOf),
  ];
  const isTold = (/** @type {Call} */ call) => call.kind === "review" && isAway(call);
  return inOrder(all).filter((call) => !(call.table && isFollowed(call.table)) && !isTold(call));
}

/** Tell of those that have come or changed. @param {Call[]} calls */
function tellOfNew(calls) {
  const key = (/** @type {Call} */ { id, kind, version }) => `${id} ${kind} ${version}`;
  const arrived = calls.filter((call) => !known.has(key(call)) && !isAway(call));
  known = new Set(calls.map(key));
  if (isPublicScreen()) return;
  for (const call of arrived) speak(call);
  if (arrived.some(awaitsHer)) ring(arrived.filter(awaitsHer));
}

/** @param {Call[]} calls */
function count(calls) {
  const challenges = calls.filter(({ kind }) => kind === "challenge").length;
  const awaited = [...inSight].filter(([, awaits]) => awaits);
  const here = awaited.filter(([id]) => id === present().id).length;
  // To leave changed terms unanswered is an answer too, so it keeps no badge on the icon.
  const open = calls.filter(
    (call) => awaitsHer(call) && !(call.kind === "consent" && isAway(call)),
  );
  const elsewhere = open.length - challenges + awaited.length - here;
  const isPrivate = !isPublicScreen();
  showInTitle({ waiting: isPrivate ? elsewhere : 0, isChallenged: isPrivate && challenges > 0 });
  showBadge(challenges + elsewhere + here);
}

function draw() {
  const calls = barred ? [] : gather();
  // She has been told of the scores that a screen has shown her.
  for (const call of calls)
    if (call.kind === "review" && isOnScreen(call) && !document.hidden) putAway(call);
  const listed = isPublicScreen() ? [] : calls.filter((call) => !isOnScreen(call));
  bar.show(
    listed.filter((call) => !isAway(call)),
    listed,
  );
  tellOfNew(calls);
  count(calls);
}

/** Also those that have just gone out of sight, since their last turn may be read only now. */
function noteTables() {
  for (const table of new Set([...seen, ...inSight.keys()])) noteSeen(table);
  seen = [...inSight.keys()];
  draw();
}

function followPairings() {
  if (playerId === me?.id) return;
  [playerId, pairings] = [me?.id, []];
  const signal = renewFollowing();
  async function read() {
    const latest = await retryRequest("GET /api/pairings", { signal });
    if (!latest || signal.aborted) return;
    pairings = latest;
    draw();
  }
  if (me) news.onChange({ topic: "pairings" }, signal, read, { matters: (it) => it !== undefined });
}

/** Once, for the rest of the page's life. */
export function startCalls() {
  addEventListener("me", followPairings);
  for (const sign of ["me", "offers", "turns", "hashchange", "translated", "visibilitychange"])
    addEventListener(sign, draw);
  addEventListener("storage", ({ key }) => key === MEMORY && draw());
  clockNews.addEventListener("sight", noteTables);
  offers.start();
  followPairings();
  noteTables();
}
