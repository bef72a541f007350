/** The page's requests, all to the daemon that served it. An aborted request never gives an answer. */

import { readingsOf } from "/extension/report/outcome.js";
import { Failure } from "/extension/shared/protocol.js";

/** @import {Comparison, Side} from "/extension/report/changes-types.js" */
/** @import {Explanation, Judgement, Report, Source} from "/extension/report/types.js" */

/** @typedef {{url: string} | {text: string, source: string} | {file: string, name: string}} Input */

const QUICK_MS = 30_000;
const SCAN_MS = 300_000;
const STOPPED = "Smallprint is no longer running on this computer. Start it with `smallprint serve`, then try again.";
const TOO_SLOW = "Smallprint did not answer in time. Try again, or run `smallprint doctor`.";

/** The daemon's own explanation of why it did not answer. */
export class Refusal extends Failure {
  /** @param {{error: string, side?: Side}} reply */
  constructor({ error, side }) {
    super(error);
    this.side = side;
  }
}

/**
 * @param {string} route
 * @param {{body: object, signal?: AbortSignal, patience?: number}} options
 * @returns {Promise<string>}
 */
async function call(route, { body, signal, patience = QUICK_MS }) {
  const timeout = AbortSignal.timeout(patience);
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`/v1/${route}`, {
      ...post,
      signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
    });
    answer = await response.text();
  } catch {
    throw new Failure(timeout.aborted ? TOO_SLOW : STOPPED);
  } finally {
    signal?.throwIfAborted();
  }
  if (response.ok) return answer;
  if (response.headers.get("Content-Type") === "application/json") throw new Refusal(JSON.parse(answer));
  throw new Failure(`Smallprint failed (HTTP ${response.status}). Try again.`);
}

/**
 * @param {Input & {clauses?: boolean}} input
 * @param {AbortSignal} signal
 * @returns {Promise<Report>}
 */
export async function scan(input, signal) {
  return JSON.parse(await call("scan", { body: input, signal, patience: SCAN_MS }));
}

/**
 * @param {Source[]} sources
 * @param {number | null} threshold Null for the default.
 * @param {AbortSignal} signal
 * @returns {Promise<Judgement>}
 */
export async function judge(sources, threshold, signal) {
  const body = { reports: readingsOf(sources, new Set()), threshold: threshold ?? undefined };
  return JSON.parse(await call("verdict", { body, signal }));
}

/**
 * @param {string} quote
 * @param {string} label
 * @param {string} leadIn
 * @returns {Promise<Explanation>}
 */
export async function explain(quote, label, leadIn) {
  return JSON.parse(await call("explain", { body: { quote, label, lead_in: leadIn } }));
}

/**
 * @param {Report} report
 * @param {AbortSignal} signal
 */
export async function reportFile(report, signal) {
  return new Blob([await call("report.html", { body: report, signal })], { type: "text/html" });
}

/**
 * @param {Input} before
 * @param {Input} after
 * @param {AbortSignal} signal
 * @returns {Promise<Comparison>}
 */
export async function diff(before, after, signal) {
  return JSON.parse(await call("diff", { body: { before, after }, signal, patience: SCAN_MS }));
}

/**
 * @param {Comparison} comparison
 * @param {AbortSignal} signal
 */
export async function changesFile(comparison, signal) {
  return new Blob([await call("diff.html", { body: comparison, signal })], { type: "text/html" });
}
