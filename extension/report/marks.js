/** Which clauses of a document are painted. */

import { citeStatement, statementMarks } from "./evidence.js";
import { citeFindings, needsAttention, standingFindings, statementOf, toneOf } from "./outcome.js";

/** @import {Citation, Mark, Outcome, Passage, Source} from "./types.js" */

/**
 * @param {Outcome} outcome
 * @param {Citation<Passage & {concern?: string}> | null} chosen Any quote. A finding has its whole concern painted.
 * @param {Source} source
 */
export function marksOf(outcome, chosen, source) {
  const findings = standingFindings(outcome).filter((finding) => finding.source === source);
  /** @type {Mark[]} */
  const marks = outcome.judgement.concerns
    .filter((concern) => needsAttention(concern) || concern.id === chosen?.passage.concern)
    .flatMap(({ id }) => findings.filter(({ passage }) => passage.concern === id))
    .map(({ key, passage }) => ({ key, tone: toneOf(passage), at: passage }));
  const statement = statementOf(outcome);
  if (statement) marks.push(...statementMarks(statement, chosen));
  if (chosen?.source === source) marks.push({ key: chosen.key, tone: "chosen", at: chosen.passage });
  return marks;
}

/**
 * The quote behind a mark that was clicked.
 * @param {Outcome} outcome
 * @param {string} key
 */
export function citationOf(outcome, key) {
  const statement = statementOf(outcome);
  const cited = statement ? citeStatement(statement) : citeFindings(outcome.sources);
  return cited.find((citation) => citation.key === key) ?? null;
}
