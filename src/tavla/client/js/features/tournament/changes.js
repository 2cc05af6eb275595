// Brings a tournament up to date with the changes that the server has sent.

/** @param {Tournament} view @param {Schemas["TournamentChanges"]} changes @returns {Tournament} */
export function withChanges(view, { since: _, due, ...latest }) {
  const changed = new Map(latest.pairings.map((pairing) => [pairing.id, pairing]));
  const nameOf = new Map(latest.standings.map(({ entrant, name }) => [entrant, name]));
  const dueIds = new Set(due);
  const pairings = view.pairings.map((old) => {
    const pairing = changed.get(old.id) ?? old;
    const [first, second] = pairing.entrants.map((id) => nameOf.get(id ?? 0) ?? null);
    return /** @type {Pairing} */ ({ ...pairing, names: [first, second], due: dueIds.has(old.id) });
  });
  return { ...latest, pairings };
}
