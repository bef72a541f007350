/** The panel's second tab: every clause of the documents, by topic. */

import { element } from "./elements.js";
import { fold, quoteButton } from "./findings.js";

/**
 * @param {import("./types.js").Outcome} outcome
 * @param {import("./view.js").Actions} actions
 */
export function topicsTab({ sources }, actions) {
  const clauses = sources.flatMap((source, s) =>
    (source.report?.clauses ?? []).map((passage, c) => ({ key: `clause-${s}-${c}`, source, passage })),
  );
  const byTopic = [...Map.groupBy(clauses, ({ passage }) => passage.topic)].sort(([a], [b]) => a.localeCompare(b));
  const rows = byTopic.map(([topic, cited]) => {
    const quotes = element("div", { class: "quotes" });
    const count = element("span", { class: "tone" }, String(cited.length));
    const row = fold({ key: `topic-${topic}`, class: "row" }, [element("h3", {}, topic), count], quotes);
    // A long policy has thousands of clauses, and most topics are never opened.
    const list = () => cited.forEach((clause) => quotes.append(quoteButton(clause, () => actions.choose(clause))));
    row.addEventListener("toggle", list, { once: true });
    return row;
  });
  return [
    element("section", {}, element("h2", {}, "Every clause, by topic"), element("div", { class: "card" }, ...rows)),
  ];
}
