/** A clause as the panel quotes it, and the "Why?" under it. */

import { button, element, fill, fold, icon, withCommands } from "./elements.js";
import { drawExplanation } from "./explanation.js";

/** @import {Citation, Explanation, Finding, Passage, Practice} from "./types.js" */
/** @import {Child} from "./elements.js" */
/** @import {Actions} from "./view.js" */

/**
 * Outlives a redraw, so that moving the threshold neither shuts an explanation nor asks for it again.
 * @type {WeakMap<Passage, {openAt: Set<string>, asked?: Promise<Explanation>, explanation?: Explanation}>}
 */
const inquiries = new WeakMap();

/**
 * @param {Citation<Passage & {lead_in?: string}>} citation
 * @param {() => void} choose
 */
export function quoteButton({ key, source, passage }, choose) {
  return button(
    { class: "quote", "data-key": key },
    choose,
    element("span", { class: "words" }, ...plainWords(passage)),
    source.url && element("span", { class: "origin" }, `${source.name} ↗`),
  );
}

/** @param {Passage & {lead_in?: string}} passage */
function plainWords({ lead_in, quote }) {
  return [lead_in && element("span", { class: "lead-in" }, `${lastWords(lead_in)} `), element("q", {}, quote)];
}

/**
 * A long lead-in would push its quote out of sight.
 * @param {string} leadIn
 */
function lastWords(leadIn) {
  const words = leadIn.split(" ");
  return words.length > 12 ? `… ${words.slice(-12).join(" ")}` : leadIn;
}

/**
 * The first quotes, and the others behind "3 more clauses".
 * @param {string} key
 * @param {HTMLElement[]} quotes
 */
export function foldQuotes(key, quotes, { inView = 2, noun = "clause" } = {}) {
  const others = quotes.slice(inView);
  const summary = `${others.length} more ${noun}${others.length === 1 ? "" : "s"}`;
  const more = others.length > 0 && fold({ key: `more-${key}`, class: "more" }, [summary], ...others);
  return [...quotes.slice(0, inView), more];
}

/**
 * A quote that a model decided on.
 * @param {Citation<Finding | Practice>} citation
 * @param {Actions} actions
 * @param {{key?: string, control?: Child}} [options] Another key where the quote stands twice, and a control for it.
 */
export function evidence(citation, { choose, explain }, { key = citation.key, control } = {}) {
  const quote = quoteButton({ ...citation, key }, () => choose(citation));
  const [why, reasons] = explain ? inquiry(citation.passage, key, quote, explain) : [];
  const controls = (why || control) && element("div", { class: "quote-controls" }, control, why);
  return element("div", { class: "finding" }, quote, controls, reasons);
}

/**
 * @param {Finding | Practice} passage
 * @param {string} key
 * @param {HTMLElement} quote Its words are coloured while the explanation is open.
 * @param {NonNullable<Actions["explain"]>} explain
 */
function inquiry(passage, key, quote, explain) {
  const state = inquiries.get(passage) ?? { openAt: new Set() };
  inquiries.set(passage, state);
  const words = /** @type {Element} */ (quote.firstElementChild);
  const status = element("p", { role: "status" });
  const body = element("div");
  const reasons = element("div", { class: "reasons", id: `reasons-${key}`, hidden: true }, status, body);
  const why = button(
    {
      class: "link ask",
      "data-key": `why-${key}`,
      "aria-expanded": "false",
      "aria-controls": reasons.id,
      title: "Which words led to this",
    },
    async () => {
      if (!state.openAt.delete(key)) state.openAt.add(key);
      await draw();
      if (why.matches(":focus")) reasons.scrollIntoView({ block: "nearest" });
    },
    "Why?",
    icon("chevron"),
  );

  async function draw() {
    reasons.hidden = !state.openAt.has(key);
    why.setAttribute("aria-expanded", String(!reasons.hidden));
    if (reasons.hidden) return fill(words, ...plainWords(passage));
    if (!state.explanation) {
      fill(status, "Weighing the words…");
      fill(body);
      const label = "concern" in passage ? passage.concern : passage.practice;
      try {
        state.explanation = await (state.asked ??= explain(passage.quote, label, passage.lead_in));
      } catch (error) {
        return fail(/** @type {Error} */ (error));
      }
      return draw();
    }
    const { clause, headline, chart } = drawExplanation(state.explanation, key);
    fill(words, clause);
    fill(status, ...headline);
    fill(body, ...chart);
  }

  /** @param {Error} error */
  function fail({ message }) {
    state.asked = undefined;
    const retry = () => {
      why.focus();
      draw();
    };
    fill(status, ...withCommands(`No explanation. ${message}`));
    fill(body, button({ class: "link", "data-key": `retry-${key}` }, retry, "Try again"));
  }

  if (state.openAt.has(key)) draw();
  return [why, reasons];
}
