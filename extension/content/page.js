/** What the background and the gate can ask of a page. At most one review holds the badge at a time. */

// Every module loaded delays the highlights, so those for sign-up pages are imported where they are needed.
import { pageOf } from "../shared/address.js";
import { scanPage, scanSelected } from "./frames.js";
import { Review } from "./review.js";

/** Started by the user. @type {Review | null} */
let requested = null;
/** Started by a sign-up form, and shown only on a click. @type {Review | null} */
let automatic = null;
/** @type {import("./signup/documents.js").Plan | null} */
let plan = null;
/** @type {Review | null} */
let retried = null;
let page = pageOf(location.href);

navigation.addEventListener("currententrychange", (event) => {
  const [before, now] = [page, (page = pageOf(location.href))];
  // Pages tidy their own query, for instance of tracking parameters, without becoming another page.
  const withoutQuery = (/** @type {string} */ address) => address.replace(/\?[^#]*/, "");
  const wasTidied = Reflect.get(event, "navigationType") === "replace" && withoutQuery(before) === withoutQuery(now);
  if (before === now || wasTidied) return;
  leaveSignUp();
  close();
});
// A page that comes back from the back-forward cache has kept its review, but its tab has lost the badge.
addEventListener("pageshow", () => (requested ?? automatic)?.showBadge());

function close() {
  automatic?.hide();
  if (!requested) return;
  requested.end();
  requested = null;
  reviewSignUp();
}

/**
 * @param {() => Promise<import("./review.js").Reading>} read
 * @param {boolean} [withPanel]
 */
function request(read, withPanel = false) {
  (requested ?? automatic)?.end();
  automatic = null;
  const review = (requested = new Review({ read, onClose: close }));
  review.show(withPanel);
  return review;
}

/** A sign-up page is not itself a policy, so where there is no verdict its links are tried, badge or no badge. */
async function readPageOrItsTerms() {
  const checked = { url: location.href, title: document.title };
  const sources = await scanPage();
  const [{ report }] = sources;
  if (report?.verdict !== "cannot_tell" || report.findings.length || report.statement) return { sources, checked };
  const form = (await import("./signup/detect.js")).findSignUp();
  if (!form) return { sources };
  const { planFor, readSignUp } = await import("./signup/documents.js");
  return readSignUp(planFor(form), select);
}

function callsItselfAPolicy() {
  const heading = `${document.title} ${document.querySelector("h1")?.textContent ?? ""}`;
  return /\b(terms|conditions|privacy|policy|agreement|eula|slavery|trafficking)\b/i.test(heading);
}

const isPdf = () => document.contentType === "application/pdf";

/** @returns {boolean} False for a PDF, which is shown in the viewer instead. */
export function toggle() {
  if (isPdf()) return false;
  const shown = requested ?? (automatic?.isShown ? automatic : null);
  // Whoever has just started the daemon expects the next click to work. If it fails again, the one after closes.
  if (shown?.hasFailed && retried !== shown) (retried = shown).start();
  else if (shown) close();
  else if (automatic && !callsItselfAPolicy()) {
    if (automatic.isIncomplete) automatic.start();
    automatic.show(true);
  } else request(readPageOrItsTerms).start();
  return true;
}

/** @param {{frameId: number, text: string | null}} selection */
export function scanSelection(selection) {
  if (isPdf()) return false;
  // Read before the banner takes the focus. Trying again has only the menu's copy of the text.
  const first = [scanSelected(selection)];
  request(async () => ({ sources: await (first.pop() ?? scanSelected(selection)) })).start();
  return true;
}

/** @param {import("../background/opening.js").Target | null} [target] */
export async function openAt(target) {
  if (isPdf()) return;
  const review = request(async () => ({ sources: await scanPage() }), true);
  await review.start();
  if (target) review.goTo(target);
}

/** @param {string} key */
export function select(key) {
  (requested ?? automatic)?.select(key);
}

/** @param {import("./signup/documents.js").Plan | null} found For the form now shown. Called after every change. */
export function noticeSignUp(found) {
  if (!found) return automatic?.isShown || leaveSignUp();
  const summary = () => JSON.stringify([plan?.links, plan?.inline.map(({ name }) => name)]);
  const before = summary();
  plan = found;
  if (summary() !== before) reviewSignUp();
}

function reviewSignUp() {
  if (requested || !plan) return;
  const read = async () =>
    (await import("./signup/documents.js")).readSignUp(plan ?? { links: [], inline: [] }, select);
  automatic ??= new Review({ read, onClose: close });
  automatic.start();
}

export function leaveSignUp() {
  automatic?.end();
  automatic = plan = null;
}

/**
 * The background has no HTML parser in Chromium.
 * @param {{html: string, url: string, kind: import("./signup/links.js").Link["kind"]}} hub
 */
export async function linksInHub({ html, url, kind }) {
  const { hubLinks } = await import("./signup/links.js");
  return hubLinks(new DOMParser().parseFromString(html, "text/html"), url, kind);
}
