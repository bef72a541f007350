/** The panel's first tab: the six answers, one row a concern, and the documents. */

import { button, element, fold, withCommands } from "./elements.js";
import { citeFindings, needsAttention, problemOf, standingFindings, toneOf } from "./outcome.js";
import { evidence, foldQuotes, quoteButton } from "./quotes.js";
import { riskSection } from "./risk.js";
import { answerRow, caveat, foldedSection, section, unreadCaveat } from "./sections.js";

/** @import {Answer, Citation, ConcernShare, Finding, Outcome, Source} from "./types.js" */
/** @import {Child} from "./elements.js" */
/** @import {Actions} from "./view.js" */

const TONES = { severe: "Severe", serious: "Serious", minor: "Minor", protection: "Protection" };

/**
 * @param {Outcome} outcome
 * @param {Actions} actions
 * @returns {Child[]}
 */
export function findingsTab(outcome, actions) {
  const { concerns, answers, verdict } = outcome.judgement;
  const findings = standingFindings(outcome).sort((a, b) => b.passage.confidence - a.passage.confidence);
  const rows = (/** @type {ConcernShare[]} */ group) => group.map((concern) => row(concern, findings, actions));
  const urgent = concerns.filter(needsAttention);
  const ignored = concerns.filter(({ override }) => override === "ignore");
  const rest = concerns.filter((concern) => !urgent.includes(concern) && !ignored.includes(concern));
  const dismissed = citeFindings(outcome.sources).filter(({ key }) => outcome.dismissed.has(key));
  const wasRead = verdict !== "cannot_tell" || concerns.length > 0;
  const nothingUrgent = verdict === "good_to_go" && element("p", { class: "empty" }, "Nothing severe or serious.");
  const inShort = [
    section(
      "In short",
      answers.map((answer) => questionRow(answer, findings, actions)),
    ),
    unreadCaveat(outcome.sources, "There may be more.") ||
      (answers.some(({ stance }) => !stance) && caveat("“Not found” is not a no.")),
  ];
  return [
    ...(wasRead ? inShort : []),
    section(
      verdict === "good_to_go" ? "Worth knowing" : "Worth your attention",
      urgent.length ? rows(urgent) : [nothingUrgent],
    ),
    section(
      "Documents",
      outcome.sources.filter((s) => s.url || outcome.sources.length > 1).map((s) => sourceRow(s, actions)),
    ),
    section("In your favour", rows(rest.filter(({ stance }) => stance === "protection"))),
    foldedSection("Minor points", rows(rest.filter(({ stance }) => stance === "risk"))),
    riskSection(outcome.judgement),
    foldedSection("You chose to ignore", rows(ignored)),
    foldedSection(
      "Dismissed as wrong",
      dismissed.map((citation) => dismissedRow(citation, actions)),
    ),
  ];
}

/**
 * @param {Answer} answer
 * @param {Citation<Finding>[]} findings
 * @param {Actions} actions
 */
function questionRow({ question, wording, stance, concern, quote }, findings, actions) {
  const cited = findings.find(({ passage }) => passage.concern === concern && passage.quote === quote);
  const quotes = cited && element("div", { class: "quotes" }, evidence(cited, actions, { key: `answer-${cited.key}` }));
  return answerRow({ key: question, question, reply: wording, tone: stance ?? "unknown" }, quotes);
}

/**
 * @param {Source} source
 * @param {Actions} actions
 */
function sourceRow(source, actions) {
  const problem = problemOf(source);
  const attributes = { class: "link", "aria-label": `Open ${source.name}`, "data-key": `open-${source.url}` };
  return element(
    "div",
    { class: "source" },
    element("strong", {}, source.name),
    source.url && button(attributes, () => actions.open?.(source), "Open"),
    element("p", {}, ...(problem ? withCommands(`Not read. ${problem}`) : [whereFrom(source)])),
  );
}

/** @param {Source} source */
function whereFrom({ url }) {
  return url ? `Read from ${new URL(url).hostname}` : "Read on this page";
}

/**
 * @param {ConcernShare} concern
 * @param {Citation<Finding>[]} findings
 * @param {Actions} actions
 */
function row(concern, findings, actions) {
  const cited = findings.filter(({ passage }) => passage.concern === concern.id);
  const quotes = cited.map((citation) => findingQuote(citation, actions));
  const withWayOut = cited.find(({ passage }) => passage.way_out);
  const tone = toneOf(concern);
  const facts = [
    concern.how_common && `Seen ${concern.how_common}`,
    concern.override === "warn" && "You asked for a warning",
  ];
  return fold(
    { key: `row-${concern.id}`, class: `row ${tone}`, open: needsAttention(concern) },
    [element("h3", {}, concern.title), tone !== "protection" && element("span", { class: "tone" }, TONES[tone])],
    element("p", { class: "meaning" }, concern.explanation),
    element("p", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    element(
      "div",
      { class: "quotes" },
      ...foldQuotes(concern.id, quotes, { inView: 1 }),
      withWayOut && wayOut(withWayOut, actions),
    ),
  );
}

/**
 * @param {Citation<Finding>} citation
 * @param {Actions} actions
 */
function findingQuote(citation, actions) {
  const attributes = {
    class: "link dismiss",
    "data-key": `dismiss-${citation.key}`,
    title: "This clause does not say that",
  };
  const control = actions.dismiss && button(attributes, () => actions.dismiss?.(citation, true), "Dismiss as wrong");
  return evidence(citation, actions, { control });
}

/**
 * @param {Citation<Finding>} finding
 * @param {Actions} actions
 */
function wayOut({ key, source, passage }, actions) {
  if (!passage.way_out) return null;
  const citation = { key: `way-out-${key}`, source, passage: passage.way_out };
  return element(
    "div",
    { class: "way-out" },
    element("h4", {}, "There is a way out"),
    quoteButton(citation, () => actions.choose(citation)),
  );
}

/**
 * @param {Citation<Finding>} citation
 * @param {Actions} actions
 */
function dismissedRow(citation, actions) {
  const attributes = { class: "link", "data-key": `restore-${citation.key}` };
  return element(
    "div",
    { class: "source" },
    element("strong", {}, citation.passage.title),
    button(attributes, () => actions.dismiss?.(citation, false), "Restore"),
    element("p", {}, citation.passage.quote),
  );
}
