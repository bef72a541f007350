/** Finds a clause again in another copy of its document, whose spaces and punctuation may differ. */

import { loadClauses } from "../report/clauses.js";
import { citeFindings, citePractices } from "../report/outcome.js";

/** @import {Citation, Passage, Source} from "../report/types.js" */

/**
 * @param {import("../background/opening.js").Target} target
 * @param {Source} source
 * @returns {Promise<Citation | undefined>}
 */
export async function citeTarget({ quote, concern, practice }, source) {
  const letters = (/** @type {string} */ text) => text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  const wanted = letters(quote);
  const quotes = (/** @type {Passage} */ passage) => letters(passage.quote) === wanted;
  /** @type {Citation[]} */
  const alike = practice
    ? citePractices([source]).filter(({ passage }) => passage.practice === practice)
    : citeFindings([source]).filter(({ passage }) => passage.concern === concern);
  const finding = alike.find(({ passage }) => quotes(passage));
  if (!finding) await loadClauses(source).catch(() => {});
  const clause = source.report?.clauses.find(quotes);
  return finding ?? (clause && { key: "", source, passage: clause }) ?? alike[0];
}
