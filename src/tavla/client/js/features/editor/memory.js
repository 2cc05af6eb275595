// What the editor has found so far, and the note by which a reload or Back finds the line again.

import { editorLink } from "../../model/links.js";
import { keepNote, readNote } from "../../ui/storage.js";

/** @import { Findings } from "../../model/findings.js" */
/** @import { Place } from "./line.js" */
/**
 * What is known about one decision. Without a roll it has no plays, but an `evaluation`.
 * @typedef {Findings & {picked?: string, evaluation?: Schemas["EvaluationView"]}} Known
 */
/** @typedef {"set_up" | "plays" | "rolls"} Mode */

const NOTE = "tavla.editor.1";
const MOST_DECISIONS = 300;
/** Of each decision, so that the note stays small. */
const MOST_NOTED_PLAYS = 100;

/** @param {Decision} decision */
const keyOf = ({ sides, roll, away, hit_and_run }) =>
  editorLink({ sides, roll, away, hit_and_run });

export class Memory {
  /** The least recently shown first. @type {Map<string, Known>} */
  #known = new Map();

  /** The same object each time, to which searches add. @param {Decision} decision */
  about(decision) {
    const key = keyOf(decision);
    const known = this.#known.get(key) ?? { decision, plays: [] };
    this.#known.delete(key);
    this.#known.set(key, known);
    const [oldest] = this.#known.keys();
    if (this.#known.size > MOST_DECISIONS) this.#known.delete(oldest);
    return known;
  }

  /** Note a line and its findings for this tab. @param {Place} place @param {Mode} mode */
  keep(place, mode) {
    const known = place.stops
      .flatMap(({ decision }) => this.#known.get(keyOf(decision)) ?? [])
      .map(({ plays, basic, ...rest }) => ({
        ...rest,
        plays: plays.slice(0, MOST_NOTED_PLAYS),
        basic: basic?.slice(0, MOST_NOTED_PLAYS),
      }));
    keepNote(NOTE, JSON.stringify({ place, mode, known }));
  }

  /**
   * The noted line, if it was left at this address.
   * @param {string} link @returns {{place: Place, mode: Mode} | undefined}
   */
  recall(link) {
    const note = JSON.parse(readNote(NOTE) ?? "null");
    if (!note || editorLink(note.place.stops[note.place.at].decision) !== link) return undefined;
    for (const known of note.known) this.#known.set(keyOf(known.decision), known);
    return note;
  }
}
