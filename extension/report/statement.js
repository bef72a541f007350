/** The panel of a modern slavery statement, which has an answer instead of a verdict. */

import { element, fold, icon, withCommands } from "./elements.js";
import { citeCriteria, citeOptions } from "./evidence.js";
import { foldQuotes, quoteButton } from "./quotes.js";
import { answerRow, caveat, section } from "./sections.js";

/** @import {Evidence} from "./evidence.js" */
/** @import {StatementSource} from "./types.js" */
/** @import {Actions} from "./view.js" */

const NONE_FOUND = "No sentence describes audits of suppliers or visits to their sites, whether done or planned.";
const MODEL_LABELLED =
  "Audits and visits are picked out by a model trained on model-labelled sentences. Check the quotes before you rely on them.";

/**
 * @param {StatementSource} source
 * @param {Actions} actions
 */
export function statementPanel(source, { choose }) {
  const { problems } = source.report.statement;
  const isAnswered = source.report.statement.options.length > 0;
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
    return element("div", { class: "quotes" }, ...foldQuotes(key, surest, { noun: "sentence" }));
  };
  const optionRows = options.map(({ option, title, cited }) =>
    fold(
      { key: `row-${option}`, class: "row evidence", open: true },
      [element("h3", {}, title)],
      quotes(option, cited),
    ),
  );
  const criterionRows = criteria.map(({ id, title, cited }) => {
    const [reply, tone] = cited.length ? ["Covered", "evidence"] : ["Not found", "unknown"];
    return answerRow({ key: `criterion-${id}`, question: title, reply, tone }, cited.length > 0 && quotes(id, cited));
  });
  const covered = criteria.filter(({ cited }) => cited.length).length;
  return [
    section("Problems with the text", problems.map(problemRow)),
    section("How they watch their suppliers", options.length ? optionRows : [nothingFound(isAnswered)]),
    options.length > 0 && problems.length > 0 && caveat("There may be more in what could not be read."),
    isAnswered && caveat(MODEL_LABELLED),
    section(`Reporting criteria covered (${covered} of ${criteria.length})`, criterionRows),
    criteria.length > 0 && caveat("“Covered” means that the statement speaks of it, not that it does enough."),
  ];
}

/** @param {string} problem */
function problemRow(problem) {
  return element("div", { class: "text-problem" }, icon("warning"), element("p", {}, ...withCommands(problem)));
}

/** @param {boolean} isAnswered Text that could not be read may say anything, so it is never a "none". */
function nothingFound(isAnswered) {
  const [answer, meaning] = isAnswered
    ? ["None found", NONE_FOUND]
    : ["No answer", "A text with problems cannot show that there are no audits or visits."];
  return element("div", { class: "source" }, element("strong", {}, answer), element("p", {}, meaning));
}
