/** What the background and the gate can ask of a page. At most one review holds the badge at a time. */

import { pageOf } from "../shared/address.js";
import { versionOf } from "../shared/versions.js";
import { scanPage, scanSelected } from "./frames.js";
import { isMemorable } from "./memory.js";
import { Review } from "./review.js";
import { findSignUp } from "./signup/detect.js";
import { planFor, readSignUp } from "./signup/documents.js";
import { hubLinks } from "./signup/links.js";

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
  const url = location.href;
  const sources = await scanPage();
  const [{ report, blocks }] = sources;
  if (report && isMemorable(report))
    return { sources, check: { url, version: versionOf(document.title, report.text, blocks) } };
  if (report?.verdict !== "cannot_tell" || report.findings.length || report.statement) return { sources };
  const form = findSignUp();
  return form ? readSignUp(planFor(form), select) : { sources };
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

/** @param {Element | null} form The sign-up form that the page now shows, if any. Called after every change. */
export function noticeSignUp(form) {
  if (!form) return automatic?.isShown || leaveSignUp();
  const summary = () => JSON.stringify([plan?.links, plan?.inline.map(({ name }) => name)]);
  const before = summary();
  plan = planFor(form);
  if (summary() !== before) reviewSignUp();
}

function reviewSignUp() {
  if (requested || !plan) return;
  automatic ??= new Review({ read: () => readSignUp(plan ?? { links: [], inline: [] }, select), onClose: close });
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
export function linksInHub({ html, url, kind }) {
  return hubLinks(new DOMParser().parseFromString(html, "text/html"), url, kind);
}
