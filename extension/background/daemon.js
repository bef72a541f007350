/** The only code that talks to the daemon. */

import { Failure } from "../shared/protocol.js";
import { DEFAULTS, loadSettings } from "../shared/settings.js";
import { queue } from "./queue.js";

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
const BUSY_TRIES = 3;
const LONG_BODY = 1_000_000;

// A browser opens six connections to a port. Two stay free for health checks and verdicts, and long pages share one.
const [short, long] = [queue(3), queue(1)];

/**
 * @param {number} port
 * @param {string} path
 * @param {{patience?: number, body?: string}} [options] Patience in milliseconds.
 * @returns {Promise<{response: Response, answer: any}>} The answer is null unless it is JSON.
 */
async function send(port, path, { patience = QUICK_MS, body } = {}) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const signal = AbortSignal.timeout(patience);
  const options = /** @type {const} */ ({ credentials: "omit", cache: "no-store", redirect: "manual" });
  try {
    const response = await fetch(`http://127.0.0.1:${port}/v1/${path}`, { ...options, ...post, signal });
    const answer = await response
      .json()
      .catch((error) => (error instanceof SyntaxError ? null : Promise.reject(error)));
    return { response, answer };
  } catch {
    throw new Failure(signal.aborted ? tooSlow(port) : await unreachable(port, path !== "health"));
  }
}

/** @param {number} port */
function tooSlow(port) {
  return `The Smallprint app on port ${port} did not answer in time. Try again, or run \`smallprint doctor\`.`;
}

/**
 * @param {number} port
 * @param {boolean} wasRunning
 */
async function unreachable(port, wasRunning) {
  if (!(await chrome.permissions.contains({ origins: ["http://127.0.0.1/*"] }))) {
    return "The browser does not let Smallprint reach its app. Allow access in Smallprint's settings.";
  }
  const command = port === DEFAULTS.port ? "smallprint serve" : `smallprint serve --port ${port}`;
  const state = wasRunning ? "stopped before it answered" : "is not running on this computer";
  return `The Smallprint app ${state}. Start it with \`${command}\`, then try again.`;
}

/**
 * @param {number} port
 * @returns {Promise<Health>}
 */
async function healthAt(port) {
  const { answer } = await send(port, "health");
  if (answer?.name !== "smallprint") {
    throw new Failure(`Another program is using port ${port}. Run \`smallprint doctor\` to see what to do.`);
  }
  if (answer.api === API) return answer;
  const { version } = chrome.runtime.getManifest();
  throw new Failure(
    `The Smallprint app (${answer.version}) and this extension (${version}) do not match. ` +
      (answer.api < API ? "Update the app and restart it." : "Update the extension."),
  );
}

/**
 * @param {string} path
 * @param {Parameters<typeof send>[2]} [options]
 */
async function call(path, options) {
  for (let tries = 1; ; tries++) {
    const { port } = await loadSettings();
    // No page's text goes to the port until it has said that it is Smallprint.
    const { version } = await healthAt(port);
    const { response, answer } = await send(port, path, options);
    if (response.ok && answer) return answer;
    // Routes are added without a new API version.
    if (response.status === 404) {
      throw new Failure(`The Smallprint app (${version}) is too old for this. Update the app and restart it.`);
    }
    const seconds = Number(response.headers.get("Retry-After"));
    if (!seconds || tries === BUSY_TRIES) {
      throw new Failure(answer?.error ?? `The Smallprint app failed (HTTP ${response.status}).`);
    }
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

/**
 * A call that runs a model. Its patience counts from its turn.
 * @param {string} path
 * @param {number} patience
 * @param {object} content
 */
function callInTurn(path, patience, content) {
  const body = JSON.stringify(content);
  return (body.length > LONG_BODY ? long : short)(() => call(path, { patience, body }));
}

export async function health() {
  return healthAt((await loadSettings()).port);
}

/** @returns {Promise<Concern[]>} */
export async function concerns() {
  return (await call("concerns")).concerns;
}

/**
 * @param {Input & {clauses?: boolean}} input Topics for every clause take several times as long as the verdict.
 * @returns {Promise<Report>}
 */
export async function scan(input) {
  return callInTurn("scan", SCAN_MS, input);
}

/**
 * @param {{quote: string, label: string, lead_in: string}} clause
 * @returns {Promise<Explanation>}
 */
export async function explain(clause) {
  return callInTurn("explain", EXPLAIN_MS, clause);
}

/**
 * @param {Record<"before" | "after", import("../shared/versions.js").Version>} versions
 * @returns {Promise<import("../report/changes-types.js").Comparison>}
 */
export async function diff({ before, after }) {
  const side = (/** @type {typeof before} */ { paragraphs, title }) => ({ blocks: paragraphs, title });
  return callInTurn("diff", SCAN_MS, { before: side(before), after: side(after) });
}

/**
 * @param {Reading[]} reports
 * @returns {Promise<Judgement>}
 */
export async function judge(reports) {
  const settings = await loadSettings();
  // A stored override may name a concern that a newer catalogue has dropped, which the daemon would refuse.
  const found = new Set(reports.flatMap(({ findings }) => findings.map(({ concern }) => concern)));
  const overrides = Object.fromEntries(Object.entries(settings.overrides).filter(([concern]) => found.has(concern)));
  return call("verdict", { body: JSON.stringify({ reports, overrides, threshold: settings.threshold ?? undefined }) });
}
