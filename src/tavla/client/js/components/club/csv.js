// Saving a table for a spreadsheet.

import { download } from "../../ui/widgets.js";

/** @typedef {{language: "en", separator: ";" | ","}} CsvQuery */

/** @param {string} name without its ending @param {(query: CsvQuery) => string} address */
export function saveCsv(name, address) {
  // Excel follows the device's way of writing numbers, whatever the page's language.
  const separator = (1.5).toLocaleString().includes(",") ? ";" : ",";
  const language = /** @type {"en"} */ (document.documentElement.lang);
  download(address({ language, separator }), `${name}.csv`);
}
