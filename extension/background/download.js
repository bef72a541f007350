/** Fetches a document as a stranger would: no cookies, no referrer, every hop checked, and within a budget. */

import { MAX_BYTES, TOO_LARGE } from "../shared/limits.js";
import { Failure } from "../shared/protocol.js";
import { refusal } from "./hosts.js";

/** @typedef {{url: string, type: string, bytes: Uint8Array}} Download `url` is where the redirects ended. */

const MAX_REDIRECTS = 6;

/** What all the documents of one page may cost together. */
export class Budget {
  constructor({ requests = 20, bytes = 30_000_000, seconds = 20 } = {}) {
    this.requests = requests;
    this.bytes = bytes;
    this.deadline = AbortSignal.timeout(seconds * 1000);
  }
}

/**
 * @param {string} address
 * @param {string} pageHost
 * @param {Budget} budget
 * @returns {Promise<Download>}
 */
export async function download(address, pageHost, budget) {
  try {
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const refused = refusal(address, pageHost);
      if (refused) throw new Failure(refused);
      if (budget.requests-- <= 0) throw new Failure("Reaching it took too many requests.");
      const url = new URL(address);
      url.hash = "";
      const response = await request(url.href, budget.deadline);
      if (typeof response === "string") address = response;
      else
        return { url: address, type: response.headers.get("Content-Type") ?? "", bytes: await body(response, budget) };
    }
    throw new Failure("Its address redirects too many times.");
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (budget.deadline.aborted) throw new Failure("The site took too long to send it.");
    const allowed = await chrome.permissions.contains({ origins: ["https://*/*"] });
    throw new Failure(allowed ? "The site could not be reached." : "Allow access to sites in Smallprint's settings.");
  }
}

/**
 * One request. A manual redirect hides its target from `fetch`, so it is taken from `webRequest`, which is
 * listened to only while the request lasts.
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {Promise<Response | string>} The response, or where it redirects to.
 */
async function request(url, signal) {
  /** @type {PromiseWithResolvers<string>} */
  const target = Promise.withResolvers();
  // Firefox reports no redirect that is not followed, and a redirect of Chromium's own making (HSTS) has no headers.
  const noteRedirect = (/** @type {chrome.webRequest.OnBeforeRedirectDetails} */ seen) => {
    if (seen.url === url) target.resolve(seen.redirectUrl);
  };
  const noteHeaders = (/** @type {chrome.webRequest.OnHeadersReceivedDetails} */ seen) => {
    const location = seen.responseHeaders?.find(({ name }) => name.toLowerCase() === "location")?.value;
    if (seen.url === url) target.resolve(location ? (URL.parse(location, url)?.href ?? "") : "");
    return undefined;
  };
  const giveUp = () => target.reject(signal.reason);
  /** @type {chrome.webRequest.RequestFilter} */
  const ours = { urls: ["http://*/*", "https://*/*"], types: ["xmlhttprequest"], tabId: -1 };
  chrome.webRequest.onBeforeRedirect.addListener(noteRedirect, ours);
  chrome.webRequest.onHeadersReceived.addListener(noteHeaders, ours, ["responseHeaders"]);
  try {
    // A round trip, so that the browser has the listener before it has the request.
    await chrome.runtime.getPlatformInfo();
    const response = await fetch(url, {
      credentials: "omit",
      referrerPolicy: "no-referrer",
      redirect: "manual",
      cache: "no-store",
      headers: { Accept: "text/html,application/pdf,text/plain;q=0.9,*/*;q=0.5", "Accept-Language": "en" },
      signal,
    });
    if (response.type !== "opaqueredirect") return response;
    signal.throwIfAborted();
    signal.addEventListener("abort", giveUp);
    return await target.promise;
  } finally {
    signal.removeEventListener("abort", giveUp);
    chrome.webRequest.onBeforeRedirect.removeListener(noteRedirect);
    chrome.webRequest.onHeadersReceived.removeListener(noteHeaders);
  }
}

/**
 * @param {Response} response
 * @param {Budget} budget
 */
async function body(response, budget) {
  if (response.status !== 200) {
    await response.body?.cancel();
    const why = [404, 410].includes(response.status) ? "The link is broken" : "The site would not send it";
    throw new Failure(`${why} (HTTP ${response.status}).`);
  }
  let size = 0;
  const meter = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      budget.bytes -= chunk.length;
      if (size > MAX_BYTES || budget.bytes < 0) output.terminate();
      else output.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(meter)).bytes();
  if (size > MAX_BYTES) throw new Failure(TOO_LARGE);
  if (bytes.length < size) throw new Failure("Together the documents are larger than Smallprint fetches for one page.");
  return bytes;
}
