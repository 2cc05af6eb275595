// Starts the calls once the visitor has a name or a match with a person. Nobody else fetches them.

import { followTurns, turns } from "../components/matches/your-turns.js";
import { me } from "../components/players/me.js";
import { isOutdated } from "../net/version.js";
import { lazily } from "./later.js";

const calls = lazily(() => import("../features/calls/calls.js"));

export function watchForCalls() {
  const waiting = new AbortController();
  function start() {
    if (isOutdated || !(me || turns?.under_way)) return;
    waiting.abort();
    calls.load().then(() => calls.module?.startCalls());
  }
  for (const sign of ["me", "turns"]) addEventListener(sign, start, waiting);
  followTurns();
  start();
}
