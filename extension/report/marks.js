/** Which clauses of a document are painted. */

import { citeFindings, needsAttention, standingFindings, toneOf } from "./outcome.js";

/** @import {Citation, Outcome, Passage, Source, Tone} from "./types.js" */

/**
 * @param {Outcome} outcome
 * @param {Citation<Passage & {concern?: string}> | null} chosen Any quote. A finding has its whole concern painted.
 * @param {Source} source
 */
export function marksOf(outcome, chosen, source) {
  const findings = standingFindings(outcome).filter((finding) => finding.source === source);
  /** @type {{key: string, tone: Tone | "chosen", at: Passage}[]} */
  const marks = outcome.judgement.concerns
    .filter((concern) => needsAttention(concern) || concern.id === chosen?.passage.concern)
    .flatMap(({ id }) => findings.filter(({ passage }) => passage.concern === id))
    .map(({ key, passage }) => ({ key, tone: toneOf(passage), at: passage }));
  if (chosen?.source === source) marks.push({ key: chosen.key, tone: "chosen", at: chosen.passage });
  return marks;
}

/**
 * The finding behind a mark that was clicked.
 * @param {Outcome} outcome
 * @param {string} key
 */
export function citationOf({ sources }, key) {
  return citeFindings(sources).find((finding) => finding.key === key) ?? null;
}
