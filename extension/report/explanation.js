/** The phrases that counted for and against a label: as colour in the clause, and as a bar chart. */

import { element } from "./elements.js";
import { unitsAt } from "./offsets.js";

/** @import {Explanation, WeightedPhrase} from "./types.js" */

const METHODS = {
  erasure: "Each bar shows how much the model changes its mind when those words are left out.",
  weights: "Each bar is the exact weight that the model gave those words.",
};
const WEIGHT = new Intl.NumberFormat("en-GB", { signDisplay: "exceptZero", maximumSignificantDigits: 2 });

/**
 * @param {Explanation} explanation
 * @param {string} key
 */
export function drawExplanation({ title, method, confidence, text, phrases }, key) {
  const heaviest = Math.max(...phrases.map(({ weight }) => Math.abs(weight)));
  const drawn = phrases.map((phrase, i) => ({ ...phrase, ...drawPhrase(phrase, heaviest, `weight-${key}-${i}`) }));
  const bars = drawn.toSorted((a, b) => b.weight - a.weight).map(({ bar }) => bar);
  // Never 100%: no reading of ours is certain.
  const sureness = `${Math.min(Math.round(confidence * 100), 99)}% sure: `;
  const chart = [
    element("div", { class: "axis", "aria-hidden": "true" }, element("b", {}, "Against"), element("b", {}, "For")),
    element("ul", { class: "chart", "aria-label": "Words that counted for and against" }, ...bars),
    element("p", { class: "method" }, `${METHODS[method]} These are its reasons, not a legal reading.`),
  ];
  return {
    clause: colouredClause(text, drawn),
    headline: [sureness, element("strong", {}, title)],
    chart: bars.length ? chart : [element("p", { class: "method" }, "No one word or phrase made a difference.")],
  };
}

/**
 * A phrase's mark in the clause and its bar. Pointing at either picks out both.
 * @param {WeightedPhrase} phrase
 * @param {number} heaviest
 * @param {string} key
 */
function drawPhrase({ phrase, weight }, heaviest, key) {
  const side = weight < 0 ? "against" : "for";
  const figure = WEIGHT.format(weight).replace("-", "−");
  const mark = element("mark", { class: side, title: `${figure} ${side}` }, phrase);
  const bar = element(
    "li",
    { class: side, tabindex: "0", "data-key": key, "aria-label": `${phrase}: ${figure}, ${side}` },
    element("span", { class: "phrase" }, phrase),
    element(
      "span",
      { class: "track" },
      element("span", { class: "length" }),
      element("span", { class: "weight" }, figure),
    ),
  );
  const pickOut = () => {
    for (const part of [mark, bar])
      part.classList.toggle("picked", mark.matches(":hover") || bar.matches(":hover, :focus"));
  };
  for (const part of [mark, bar]) {
    part.style.setProperty("--strength", String(Math.abs(weight) / heaviest || 0));
    for (const type of ["pointerenter", "pointerleave", "focus", "blur"]) part.addEventListener(type, pickOut);
  }
  return { mark, bar };
}

/**
 * @param {string} text
 * @param {(WeightedPhrase & {mark: HTMLElement})[]} phrases
 */
function colouredClause(text, phrases) {
  const clause = element("span", { class: "weighed" });
  let done = 0;
  for (const { start, end, mark } of phrases.toSorted((a, b) => a.start - b.start)) {
    clause.append(text.slice(done, unitsAt(text, start)), mark);
    done = unitsAt(text, end);
  }
  clause.append(text.slice(done));
  return clause;
}
