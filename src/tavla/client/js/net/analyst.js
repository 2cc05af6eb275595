// The questions about positions, and the puzzles, as routes.

import { onDevice } from "../model/place.js";
import { addressOf, deviceBackend, request, stream } from "./backend.js";
import { isEngineLoading } from "./http.js";
import { news } from "./news.js";

/** @type {Analyst} */
export const analyst = {
  turn: (body, signal) => request("POST /api/rules/turn", { body, signal }),
  why: async (body) => (await request("POST /api/rules/why", { body })).error,
  rank: (body, signal, onFound) => stream("POST /api/analysis/rank", { body, signal }, onFound),
  more: (body, signal, onFound) => stream("POST /api/analysis/more", { body, signal }, onFound),
  deep: (body, signal, onFound) => stream("POST /api/analysis/deep", { body, signal }, onFound),
  rollout: (body, signal, onFound) =>
    stream("POST /api/analysis/rollout", { body, signal }, onFound),
  evaluate: (body, signal) => request("POST /api/analysis/evaluate", { body, signal }),
  rolls: (body, signal) => request("POST /api/analysis/rolls", { body, signal }),
  reasons: (body, signal) => request("POST /api/analysis/reasons", { body, signal }),
  read: (text, signal) => request("POST /api/analysis/read", { body: { text }, signal }),
  ids: (body, signal) => request("POST /api/analysis/ids", { body, signal }),
  figures: (body, signal) => request("POST /api/analysis/figures", { body, signal }),
  diagram: (query) => addressOf("GET /api/analysis/diagram", { query }),
  watchLoading: (signal, tell) =>
    news.onChange({ topic: "engine" }, signal, () => isEngineLoading(request).then(tell)),
};

/** @type {Practice} */
export const practice = {
  async losses(signal) {
    // The study's pack takes seconds to load.
    if (onDevice && !(await (await deviceBackend()).hasReviews())) return [];
    return (await request("GET /api/progress", { signal })).kinds;
  },
  lesson: (lesson, signal) => request("GET /api/course/{lesson}", { path: { lesson }, signal }),
  next: (body, signal) => request("POST /api/practice/next", { body, signal }),
  again: (body, signal) => request("POST /api/practice/again", { body, signal }),
  answer: (body) => request("POST /api/practice/answer", { body }),
};
