// Deletes a tournament, after a question that says what follows.

import { request } from "../../net/backend.js";
import { replaceWith } from "../../ui/address.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { askFirst } from "../../ui/widgets.js";
import { consequences } from "./words.js";

/** @import { TournamentController } from "./controller.js" */

/** @param {TournamentController} tournament */
export async function askToDelete({ view, notice, connection: { signal } }) {
  const path = { tournament_id: view.id };
  notice.show();
  const asking = request("GET /api/tournaments/{tournament_id}/deletion", { path });
  const facts = await asking.catch(notice.catch);
  if (!facts || signal.aborted) return;
  const { season } = view;
  const counted = /** @type {const} */ (["results", "removed", "kept", "tables"]);
  const lines = [
    t("deletion.page"),
    season && t(facts.counts_in_season ? "deletion.season_points" : "deletion.season", season),
    ...counted.map((key) => facts[key] > 0 && t(`deletion.${key}`, { count: facts[key] })),
  ];
  const run = () =>
    request("DELETE /api/tournaments/{tournament_id}", { path }).then(
      () => signal.aborted || replaceWith(season ? `#/season/${season.id}` : "#/tournaments"),
      notice.catch,
    );
  askFirst(
    t("deletion.question", { name: printable(view.name) }),
    { label: t("deletion.for_good"), run },
    consequences(lines),
    t("deletion.final"),
  );
}
