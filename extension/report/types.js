/** The daemon's answers (server/smallprint/report.py), and what the view makes of several of them. */

/**
 * @typedef {"good_to_go" | "warning" | "cannot_tell"} Verdict
 * @typedef {Verdict | "working" | "statement"} Status
 * @typedef {"severe" | "serious" | "minor"} Severity
 * @typedef {"risk" | "protection"} Stance
 * @typedef {Severity | "protection"} Tone
 * @typedef {"ignore" | "warn"} Override
 * @typedef {{block: number, start: number, end: number}} Place
 * @typedef {{start: number, end: number, quote: string, places: Place[]}} Passage
 * @typedef {Passage & {topic: string}} TopicClause
 * @typedef {{key: string, tone: Tone | "evidence" | "chosen", at: Passage}} Mark
 */

/**
 * @typedef {Passage & {concern: string, title: string, stance: Stance, severity: Severity, confidence: number,
 *   lead_in: string, way_out: Passage | null}} Finding
 * @typedef {{id: string, title: string, explanation: string, stance: Stance, severity: Severity, topic: string}} Concern
 * @typedef {Concern & {share: number, how_common: string, override: Override | null}} ConcernShare
 * @typedef {{question: string, wording: string, stance: Stance | null,
 *   concern: string | null, quote: string | null}} Answer
 * @typedef {{verdict: Verdict, reason: string | null, risk: number | null, threshold: number, summary: string,
 *   concerns: ConcernShare[], answers: Answer[]}} Judgement
 * @typedef {Judgement & {kind: string, what_was_read: string, is_hub: boolean, text: string, findings: Finding[],
 *   clauses: TopicClause[], practices: Practice[], privacy_label?: LabelRow[], due_diligence: Diligence[],
 *   statement?: Statement | null}} Report An older daemon has no label and no statement.
 */

/**
 * @typedef {Passage & {option: string, title: string, confidence: number, lead_in: string}} Diligence
 * @typedef {{id: string, title: string, evidence: Passage[]}} Criterion
 * @typedef {{options: string[], problems: string[], criteria: Criterion[]}} Statement
 *   It has no options where the text was too poor for an answer.
 * @typedef {Source & {report: {statement: Statement}}} StatementSource
 */

/**
 * @typedef {Passage & {practice: string, title: string, performed: boolean, confidence: number,
 *   lead_in: string}} Practice
 * @typedef {"yes" | "no" | "not_stated"} Stated
 * @typedef {{practice: string, stated: Stated}} LabelCell
 * @typedef {{group: string, data: string, first_party: LabelCell, third_party: LabelCell | null}} LabelRow
 * @typedef {{start: number, end: number, phrase: string, weight: number}} WeightedPhrase
 * @typedef {{label: string, title: string, method: "weights" | "erasure", confidence: number, text: string,
 *   phrases: WeightedPhrase[]}} Explanation
 */

/**
 * @typedef {object} Source One document behind a verdict.
 * @property {string} name
 * @property {string} [url] Set when the document is somewhere else than the page in view.
 * @property {boolean} [isFile] A PDF or the like, which a browser tab cannot highlight.
 * @property {Report} [report]
 * @property {() => Promise<Report>} [withClauses] Scans it again for a report that lacks its `clauses`.
 * @property {string} [problem] Why there is no report.
 */

/**
 * @template {Passage} [P=Passage]
 * @typedef {{key: string, source: Source, passage: P}} Citation
 */

/**
 * @typedef {object} Outcome Everything that the view shows.
 * @property {Source[]} sources
 * @property {Judgement} judgement
 * @property {Set<string>} dismissed Keys of the findings that the judgement leaves out.
 * @property {string} [note] A remark on what was read.
 */

export {};
