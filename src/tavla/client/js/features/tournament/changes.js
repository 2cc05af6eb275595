// Brings a tournament up to date with the changes that the server has sent.

/** @param {Tournament} view @param {Schemas["TournamentChanges"]} changes @returns {Tournament} */
export function withChanges(view, { since: _, due, ...latest }) {
  const changed = new Map(latest.pairings.map((pairing) => [pairing.id, pairing]));
  const entries = new Map(latest.standings.map((entry) => [entry.entrant, entry]));
  const dueIds = new Set(due);
  const pairings = view.pairings.map((old) => {
    const pairing = changed.get(old.id) ?? old;
    const sides = pairing.entrants.map((id) => entries.get(id ?? 0));
    const [names, bots] = [sides.map((one) => one?.name ?? null), sides.map((one) => !!one?.bot)];
    return /** @type {Pairing} */ ({ ...pairing, names, bots, due: dueIds.has(old.id) });
  });
  return { ...latest, pairings };
}
