/** The sentences that a modern slavery statement's answer rests on, and which of them are painted. */

/** @import {Citation, Criterion, Mark, Passage, StatementSource} from "./types.js" */

/** @typedef {Citation<Passage & {confidence?: number}>[]} Evidence */

/**
 * @param {StatementSource} source
 * @returns {{option: string, title: string, cited: Evidence}[]} Each option that was found, with its sentences.
 */
export function citeOptions(source) {
  const { statement, due_diligence } = source.report;
  const sentences = due_diligence.map((passage, i) => ({ key: `diligence-${i}`, source, passage }));
  return statement.options.flatMap((option) => {
    const cited = sentences.filter(({ passage }) => passage.option === option);
    return cited.length ? { option, title: cited[0].passage.title, cited } : [];
  });
}

/**
 * @param {StatementSource} source
 * @returns {(Criterion & {cited: Evidence})[]}
 */
export function citeCriteria(source) {
  return source.report.statement.criteria.map((criterion) => ({
    ...criterion,
    cited: criterion.evidence.map((passage, i) => ({ key: `criterion-${criterion.id}-${i}`, source, passage })),
  }));
}

/** @param {StatementSource} source */
export function citeStatement(source) {
  return [...citeOptions(source), ...citeCriteria(source)].flatMap(({ cited }) => cited);
}

/**
 * The options' sentences are always painted, and a criterion's once one of them is chosen.
 * @param {StatementSource} source
 * @param {Citation | null} chosen
 * @returns {Mark[]}
 */
export function statementMarks(source, chosen) {
  /** @type {(groups: {cited: Evidence}[], tone: Mark["tone"]) => Mark[]} */
  const marks = (groups, tone) =>
    groups.flatMap(({ cited }) => cited.map(({ key, passage }) => ({ key, tone, at: passage })));
  const asked = citeCriteria(source).filter(({ cited }) => cited.some(({ key }) => key === chosen?.key));
  return [...marks(citeOptions(source), "evidence"), ...marks(asked, "minor")];
}
