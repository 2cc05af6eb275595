// Reads the start of a list that the server gives in pages.

const PAGE = 200;

/**
 * @template Row @param {number} count
 * @param {(query: {limit: number, offset: number}) => Promise<Row[] | undefined>} loadPage
 */
export async function firstRows(count, loadPage) {
  /** @type {Row[]} */
  const rows = [];
  for (let offset = 0; offset < count && rows.length === offset; offset += PAGE) {
    const page = await loadPage({ limit: Math.min(PAGE, count - offset), offset });
    if (!page) return undefined;
    rows.push(...page);
  }
  return rows;
}
