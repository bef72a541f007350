/** The panel's last tab: every clause of the documents, by topic. */

import { lacksClauses, loadClauses } from "./clauses.js";
import { element, fill, fold } from "./elements.js";
import { quoteButton } from "./quotes.js";

/**
 * @param {import("./types.js").Outcome} outcome
 * @param {import("./view.js").Actions} actions
 */
export function topicsTab({ sources }, actions) {
  const card = element("div", { class: "card" });
  const list = () => fill(card, ...topicRows(sources, actions));
  if (sources.some(lacksClauses)) {
    const status = element("p", { role: "status", class: "answer unanswered" }, "Sorting the clauses by topic…");
    fill(card, status);
    Promise.all(sources.map(loadClauses)).then(list, (error) => fill(status, error.message));
  } else list();
  return [element("section", {}, element("h2", {}, "Every clause, by topic"), card)];
}

/**
 * @param {import("./types.js").Source[]} sources
 * @param {import("./view.js").Actions} actions
 */
function topicRows(sources, actions) {
  const clauses = sources.flatMap((source, s) =>
    (source.report?.clauses ?? []).map((passage, c) => ({ key: `clause-${s}-${c}`, source, passage })),
  );
  const byTopic = [...Map.groupBy(clauses, ({ passage }) => passage.topic)].sort(([a], [b]) => a.localeCompare(b));
  return byTopic.map(([topic, cited]) => {
    const quotes = element("div", { class: "quotes" });
    const count = element("span", { class: "tone" }, String(cited.length));
    const row = fold({ key: `topic-${topic}`, class: "row" }, [element("h3", {}, topic), count], quotes);
    // A long policy has thousands of clauses, and most topics are never opened.
    const list = () => cited.forEach((clause) => quotes.append(quoteButton(clause, () => actions.choose(clause))));
    row.addEventListener("toggle", list, { once: true });
    return row;
  });
}
