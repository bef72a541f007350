/** The words of one side of a change. Every offset counts code points. */

import { element } from "./elements.js";

/** @import {PhrasePair, Side, Span} from "./changes-types.js" */

const COLOURS = 6;
const REACH = 240;

/**
 * @param {string} quote
 * @param {PhrasePair[]} phrases
 * @param {Side} side
 */
export function markedQuote(quote, phrases, side) {
  const points = [...quote];
  const spans = phrases.flatMap((pair, i) => (pair[side] ? { ...pair[side], i } : []));
  /** @type {(Node | string)[]} */
  const runs = [];
  let done = 0;
  for (const { start, end, i } of spans.sort((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    const number = element("span", { class: "phrase-number" }, String(i + 1));
    const attributes = { class: "phrase", "data-phrase": String(i + 1), "data-colour": String(i % COLOURS) };
    runs.push(points.slice(done, from).join(""), element("mark", attributes, points.slice(from, end).join(""), number));
    done = end;
  }
  return [...runs, points.slice(done).join("")];
}

/**
 * @param {string} text
 * @returns {(passage: Span) => string[]} A little of what precedes and of what follows, in whole words.
 */
export function surroundings(text) {
  /** @type {string[] | undefined} */
  let points;
  return ({ start, end }) => {
    points ??= [...text];
    const preceding = points.slice(Math.max(start - REACH, 0), start).join("");
    const following = points.slice(end, end + REACH).join("");
    return [
      start > REACH ? `… ${preceding.replace(/^\S{0,30}\s+/, "")}` : preceding,
      end + REACH < points.length ? `${following.replace(/\s+\S{0,30}$/, "")} …` : following,
    ].map((words) => words.replace(/\n+/g, "\n"));
  };
}
