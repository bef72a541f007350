/** The panel and the highlights of a modern slavery statement, which has an answer instead of a verdict. */

import { element, fold, icon, withCommands } from "./elements.js";
import { section } from "./findings.js";
import { moreClauses, quoteButton } from "./quotes.js";

/** @import {Citation, Criterion, Mark, Passage, StatementSource} from "./types.js" */
/** @import {Actions} from "./view.js" */

/** @typedef {Citation<Passage & {confidence?: number}>[]} Evidence */

const QUOTES_IN_VIEW = 2;
const NONE_FOUND = "No sentence describes audits of suppliers or visits to their sites, whether done or planned.";
const MODEL_LABELLED =
  "Audits and visits are picked out by a model trained on model-labelled sentences. Check the quotes before you rely on them.";

/**
 * @param {StatementSource} source
 * @returns {{option: string, title: string, cited: Evidence}[]} Each option that was found, with its sentences.
 */
function citeOptions(source) {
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
function citeCriteria(source) {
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

/**
 * @param {StatementSource} source
 * @param {Actions} actions
 */
export function statementPanel(source, { choose }) {
  const { problems } = source.report.statement;
  const [options, criteria] = [citeOptions(source), citeCriteria(source)];
  /** @type {(key: string, cited: Evidence) => HTMLElement} */
  const quotes = (key, cited) => {
    const surest = cited
      .toSorted((a, b) => (b.passage.confidence ?? 0) - (a.passage.confidence ?? 0))
      .map((citation) =>
        element(
          "div",
          { class: "finding" },
          quoteButton(citation, () => choose(citation)),
        ),
      );
    const others = surest.splice(QUOTES_IN_VIEW);
    return element("div", { class: "quotes" }, ...surest, moreClauses(key, others, "sentence"));
  };
  const optionRows = options.map(({ option, title, cited }) =>
    fold(
      { key: `row-${option}`, class: "row evidence", open: true },
      [element("h3", {}, title)],
      quotes(option, cited),
    ),
  );
  const criterionRows = criteria.map(({ id, title, cited }) => {
    const name = element("span", { class: "question" }, title);
    if (!cited.length)
      return element(
        "div",
        { class: "answer unanswered" },
        name,
        element("span", { class: "reply unknown" }, "Not found"),
      );
    const reply = element("span", { class: "reply evidence" }, "Covered");
    return fold({ key: `criterion-${id}`, class: "answer" }, [name, reply], quotes(id, cited));
  });
  const covered = criteria.filter(({ cited }) => cited.length).length;
  return [
    section("Problems with the text", problems.map(problemRow)),
    section("How they watch their suppliers", options.length ? optionRows : [nothingFound(problems.length > 0)]),
    options.length > 0 &&
      problems.length > 0 &&
      element("p", { class: "caveat" }, "There may be more in what could not be read."),
    (options.length > 0 || !problems.length) && element("p", { class: "caveat" }, MODEL_LABELLED),
    section(`Reporting criteria covered (${covered} of ${criteria.length})`, criterionRows),
    criteria.length > 0 &&
      element("p", { class: "caveat" }, "“Covered” means that the statement speaks of it, not that it does enough."),
  ];
}

/** @param {string} problem */
function problemRow(problem) {
  return element("div", { class: "text-problem" }, icon("warning"), element("p", {}, ...withCommands(problem)));
}

/** @param {boolean} hasProblems Text that could not be read may say anything, so it is never a "none". */
function nothingFound(hasProblems) {
  const [answer, meaning] = hasProblems
    ? ["No answer", "A text with problems cannot show that there are no audits or visits."]
    : ["None found", NONE_FOUND];
  return element("div", { class: "source" }, element("strong", {}, answer), element("p", {}, meaning));
}
