/** Questions about an outcome that the panel and the highlights both ask. */

/** @import {Citation, Finding, Outcome, Practice, Severity, Source, Stance, StatementSource, Status, Tone} from "./types.js" */

/** @type {Record<Status, string>} */
export const HEADLINES = {
  working: "Reading the small print…",
  good_to_go: "GOOD TO GO",
  warning: "WARNING: YOUR ATTENTION REQUIRED",
  cannot_tell: "CAN'T TELL",
  statement: "MODERN SLAVERY STATEMENT",
};
const NO_ANSWER = "No answer, because of a problem with the text";

/**
 * The modern slavery statement in view, if that is what was read. One that a sign-up page links to is only unread terms.
 * @param {Outcome} outcome
 */
export function statementOf({ sources }) {
  const [source] = sources;
  const isInView = sources.length === 1 && !source.url;
  return isInView && source.report?.statement ? /** @type {StatementSource} */ (source) : null;
}

/**
 * @param {Outcome | null} outcome Null while the documents are being read.
 * @returns {Status}
 */
export function statusOf(outcome) {
  if (!outcome) return "working";
  return statementOf(outcome) ? "statement" : outcome.judgement.verdict;
}

/**
 * @param {Source[]} sources
 * @returns {Citation<Finding>[]}
 */
export function citeFindings(sources) {
  return sources.flatMap((source, s) =>
    (source.report?.findings ?? []).map((passage, f) => ({ key: `finding-${s}-${f}`, source, passage })),
  );
}

/**
 * @param {Source[]} sources
 * @returns {Citation<Practice>[]}
 */
export function citePractices(sources) {
  return sources.flatMap((source, s) =>
    (source.report?.practices ?? []).map((passage, p) => ({ key: `practice-${s}-${p}`, source, passage })),
  );
}

/** @param {Pick<Outcome, "sources" | "dismissed">} outcome */
export function standingFindings({ sources, dismissed }) {
  return citeFindings(sources).filter(({ key }) => !dismissed.has(key));
}

/**
 * @param {{stance: Stance, severity: Severity}} concern
 * @returns {Tone}
 */
export function toneOf({ stance, severity }) {
  return stance === "protection" ? "protection" : severity;
}

/**
 * Whether a concern heads the panel and is painted without being chosen.
 * @param {import("./types.js").ConcernShare} concern
 */
export function needsAttention({ stance, severity, override }) {
  return stance === "risk" && (override ? override === "warn" : severity !== "minor");
}

/**
 * Why a source was not read in full, if it was not.
 * @param {Source} source
 */
export function problemOf({ problem, report }) {
  return problem ?? report?.reason ?? null;
}

/**
 * What the daemon needs of each source for a verdict.
 * @param {Source[]} sources
 * @param {Set<string>} dismissed
 */
export function readingsOf(sources, dismissed) {
  const findings = standingFindings({ sources, dismissed });
  return sources.map((source) => {
    const problem = problemOf(source);
    return {
      verdict: source.report?.verdict ?? "cannot_tell",
      reason: problem && (source.url || sources.length > 1 ? `${source.name} could not be read. ${problem}` : problem),
      findings: findings
        .filter((finding) => finding.source === source)
        .map(({ passage: { concern, confidence, quote, way_out } }) => ({ concern, confidence, quote, way_out })),
    };
  });
}

/**
 * The one line of why.
 * @param {Outcome} outcome
 */
export function explain(outcome) {
  const { judgement } = outcome;
  const report = statementOf(outcome)?.report;
  if (report) return report.statement.options.length ? report.summary : NO_ANSWER;
  return (judgement.verdict === "cannot_tell" && judgement.reason) || judgement.summary;
}

/** @param {Source[]} sources */
export function namesOf(sources) {
  return new Intl.ListFormat("en-GB").format(sources.map(({ name }) => name));
}

/** @param {Outcome} outcome */
export function whatWasRead({ sources, note }) {
  if (sources.length === 1 && !sources[0].url) return sources[0].report?.what_was_read ?? "";
  const read = namesOf(sources.filter((source) => !problemOf(source)));
  const unread = namesOf(sources.filter(problemOf));
  return [read && `Read: ${read}.`, unread && `Not read: ${unread}.`, note].filter(Boolean).join(" ");
}

/**
 * @param {string} reason
 * @returns {Outcome}
 */
export function failedOutcome(reason) {
  return {
    sources: [],
    judgement: { verdict: "cannot_tell", reason, risk: null, threshold: 0, summary: "", concerns: [], answers: [] },
    dismissed: new Set(),
  };
}
