/** The only code that talks to the daemon. */

import { Failure } from "../shared/protocol.js";
import { DEFAULTS, loadSettings } from "../shared/settings.js";

/** @import {Concern, Explanation, Finding, Judgement, Report, Verdict} from "../report/types.js" */

/**
 * @typedef {{name: string, version: string, api: number, model: string, default_threshold: number}} Health
 * @typedef {{text: string} | {html: string} | {file: string, name: string}
 *   | {blocks: import("../content/blocks.js").Block[], title: string, unread?: string}} Input
 * @typedef {{verdict: Verdict, reason: string | null,
 *   findings: Pick<Finding, "concern" | "confidence" | "quote" | "way_out">[]}} Reading
 */

const API = 1;
const QUICK_MS = 10_000;
const EXPLAIN_MS = 30_000;
const SCAN_MS = 180_000;

/**
 * @param {string} path
 * @param {number} patience In milliseconds.
 * @param {object} [body]
 */
async function call(path, patience, body) {
  const { port } = await loadSettings();
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const signal = AbortSignal.timeout(patience);
  const options = /** @type {const} */ ({ credentials: "omit", cache: "no-store", redirect: "manual" });
  const response = await fetch(`http://127.0.0.1:${port}/v1/${path}`, { ...options, ...post, signal }).catch(
    async () => {
      throw new Failure(signal.aborted ? tooSlow(port) : await unreachable(port));
    },
  );
  const answer = await response.json().catch(() => null);
  if (path === "health" && answer?.name !== "smallprint") {
    throw new Failure(`Another program is using port ${port}. Run \`smallprint doctor\` to see what to do.`);
  }
  if (!response.ok || !answer)
    throw new Failure(answer?.error ?? `The Smallprint app failed (HTTP ${response.status}).`);
  return answer;
}

/** @param {number} port */
function tooSlow(port) {
  return `The Smallprint app on port ${port} did not answer in time. Try again, or run \`smallprint doctor\`.`;
}

/** @param {number} port */
async function unreachable(port) {
  if (!(await chrome.permissions.contains({ origins: ["http://127.0.0.1/*"] }))) {
    return "The browser does not let Smallprint reach its app. Allow access in Smallprint's settings.";
  }
  const command = port === DEFAULTS.port ? "smallprint serve" : `smallprint serve --port ${port}`;
  return `The Smallprint app is not running on this computer. Start it with \`${command}\`, then try again.`;
}

/** @returns {Promise<Health>} */
export async function health() {
  const status = await call("health", QUICK_MS);
  if (status.api === API) return status;
  const { version } = chrome.runtime.getManifest();
  throw new Failure(
    `The Smallprint app (${status.version}) and this extension (${version}) do not match. ` +
      `Update the ${status.api < API ? "app" : "extension"}.`,
  );
}

/** @returns {Promise<Concern[]>} */
export async function concerns() {
  return (await call("concerns", QUICK_MS)).concerns;
}

/**
 * @param {Input & {clauses?: boolean}} input Topics for every clause take several times as long as the verdict.
 * @returns {Promise<Report>}
 */
export async function scan(input) {
  // No page's text goes to the port until it has said that it is Smallprint.
  await health();
  return call("scan", SCAN_MS, input);
}

/**
 * @param {{quote: string, label: string, lead_in: string}} clause
 * @returns {Promise<Explanation>}
 */
export async function explain(clause) {
  await health();
  return call("explain", EXPLAIN_MS, clause);
}

/**
 * @param {Record<"before" | "after", import("../shared/versions.js").Version>} versions
 * @returns {Promise<import("../report/changes-types.js").Comparison>}
 */
export async function diff({ before, after }) {
  await health();
  const side = (/** @type {typeof before} */ { paragraphs, title }) => ({ blocks: paragraphs, title });
  return call("diff", SCAN_MS, { before: side(before), after: side(after) });
}

/**
 * @param {Reading[]} reports
 * @returns {Promise<Judgement>}
 */
export async function judge(reports) {
  const [settings] = await Promise.all([loadSettings(), health()]);
  // A stored override may name a concern that a newer catalogue has dropped, which the daemon would refuse.
  const found = new Set(reports.flatMap(({ findings }) => findings.map(({ concern }) => concern)));
  const overrides = Object.fromEntries(Object.entries(settings.overrides).filter(([concern]) => found.has(concern)));
  return call("verdict", QUICK_MS, { reports, overrides, threshold: settings.threshold ?? undefined });
}
