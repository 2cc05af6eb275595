// What a press on a match opens, in the list or in the draw: its score's form, or what is known of it.

import { html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { aside, commandList, leadsTo, openDialog } from "../../ui/widgets.js";
import { ratingText } from "./rated.js";
import { openResult } from "./result-dialog.js";
import { openScore } from "./score-dialog.js";
import {
  isMatch,
  isOverdue,
  matchName,
  matchNotes,
  placeText,
  reportText,
  resultText,
} from "./words.js";

/** @import { TournamentController } from "./controller.js" */

/** Its round and length, and by when it is to be played. @param {Tournament} view @param {Pairing} pairing */
export const notesToCome = (view, pairing) =>
  matchNotes(view, pairing, isOverdue(pairing) ? "pairing.overdue" : undefined);

/** @param {Tournament} view @param {Pairing} pairing */
function openFacts(view, pairing) {
  const { outcome, table, table_score } = pairing;
  const score = resultText(pairing) || table_score?.join("–");
  const notes = notesToCome(view, outcome ? { ...pairing, deadline: null } : pairing);
  const rating = ratingText(view, pairing);
  openDialog(
    matchName(pairing),
    score && html("p", { class: "match-score" }, score),
    dotted([placeText(pairing), ...notes]),
    reportText(pairing),
    rating && aside(rating),
    table && commandList([leadsTo(t("pairing.table"), `#/table/${table}`)]),
  );
}

/** Nothing, for a bye or a match whose players are not known. @param {TournamentController} tournament */
export const matchOpener = (tournament) => (/** @type {Pairing} */ pairing) =>
  isMatch(pairing) &&
  (() => {
    const { view, isOrganiser, ownScores } = tournament;
    const own = ownScores.scores.find(({ id }) => id === pairing.rated_score?.id);
    if ((isOrganiser && !pairing.stands) || tournament.isHersToPlay(pairing))
      openResult(tournament, pairing);
    else if (own && !own.overruled && !view.void) openScore(own, ownScores.refresh);
    else openFacts(view, pairing);
  });
