/** The parts that the panel's tabs are built from. */

import { element, fold } from "./elements.js";
import { namesOf, problemOf } from "./outcome.js";

/** @import {Child} from "./elements.js" */

/**
 * @param {string} title
 * @param {Child[]} rows
 */
export function section(title, rows) {
  return (
    rows.some(Boolean) && element("section", {}, element("h2", {}, title), element("div", { class: "card" }, ...rows))
  );
}

/**
 * @param {string} title
 * @param {Child[]} rows
 */
export function foldedSection(title, rows) {
  const heading = [element("h2", {}, `${title} (${rows.length})`)];
  return rows.length > 0 && fold({ key: title, class: "group" }, heading, element("div", { class: "card" }, ...rows));
}

/**
 * A question with its short reply, which unfolds if there are quotes behind it.
 * @param {{key: string, question: string, reply: string, tone: string}} answer
 * @param {Child} quotes
 */
export function answerRow({ key, question, reply, tone }, quotes) {
  const line = [element("span", { class: "question" }, question), element("span", { class: `reply ${tone}` }, reply)];
  return quotes
    ? fold({ key, class: "answer" }, line, quotes)
    : element("div", { class: "answer unanswered" }, ...line);
}

/** @param {string} words */
export function caveat(words) {
  return element("p", { class: "caveat" }, words);
}

/**
 * @param {import("./types.js").Source[]} sources
 * @param {string} consequence
 */
export function unreadCaveat(sources, consequence) {
  const unread = namesOf(sources.filter(problemOf));
  return unread && element("p", { class: "caveat unread" }, `Not read in full: ${unread}. ${consequence}`);
}
