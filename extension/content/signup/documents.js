/** Gathers what a sign-up form asks the user to accept: linked documents, and terms shown on the page itself. */

import { ask } from "../../shared/protocol.js";
import { readPage } from "../blocks.js";
import { localPainter } from "../painter.js";
import { surroundings, wordsIn } from "./forms.js";
import { isOnThisPage, signUpLinks } from "./links.js";

/** @import {PageSource, Reading} from "../review.js" */
/** @import {Link} from "./links.js" */

/**
 * @typedef {object} Plan
 * @property {Link[]} links
 * @property {{name: string, box: Element}[]} inline
 */

const MOST_DOCUMENTS = 5;
const LEGAL_WORDING =
  /\b(you agree|these terms|this agreement|we (may|reserve|collect)|liab(le|ility)|personal (data|information))\b/gi;
const NAMED_BOXES =
  ":is([id*=terms i], [class*=terms i], [id*=agreement i], [class*=agreement i], [id*=eula i], [id=tos i], [id*=privacy i], [id*=legal i])";

/**
 * A read-only field's text comes from the page's markup, never from its value.
 * @param {Element} box
 */
function textOf(box) {
  return box instanceof HTMLTextAreaElement ? box.defaultValue : wordsIn(box, 20_000);
}

/** @param {Element} box */
function holdsTerms(box) {
  if (box instanceof HTMLTextAreaElement && !box.readOnly && !box.disabled) return false;
  const text = textOf(box);
  return (
    text.length > 500 &&
    (text.match(LEGAL_WORDING)?.length ?? 0) >= 2 &&
    !box.querySelector("input[type=password], input[type=email]")
  );
}

/**
 * What a link opens within the page.
 * @param {Link & {anchor: Element}} link
 */
function openedBy({ anchor, url }) {
  const ids = [
    isOnThisPage(url) ? new URL(url).hash : null,
    ...["aria-controls", "commandfor", "popovertarget", "data-target", "data-bs-target"].map((name) =>
      anchor.getAttribute(name),
    ),
  ];
  const target = ids.map((id) => id && document.getElementById(id.replace(/^#/, ""))).find(Boolean);
  // An id on the heading stands for the section around it.
  return target ? [target, target.parentElement].find((box) => box && holdsTerms(box)) : null;
}

/**
 * @param {Element} form
 * @returns {Plan}
 */
export function planFor(form) {
  /** @type {Plan} */
  const plan = { links: [], inline: [] };
  /** @type {(name: string, box: Element) => void} */
  const addInline = (name, box) => {
    if (!plan.inline.some((other) => other.box.contains(box) || box.contains(other.box)))
      plan.inline.push({ name, box });
  };
  for (const link of signUpLinks(form)) {
    const box = openedBy(link);
    if (box) addInline(link.name, box);
    else plan.links.push({ name: link.name, kind: link.kind, url: isOnThisPage(link.url) ? "" : link.url });
  }
  const near = form.parentElement ?? form;
  const scrollers = [...near.querySelectorAll("div, section, pre")].filter((box) =>
    /auto|scroll/.test(getComputedStyle(box).overflowY),
  );
  const candidates = [...near.querySelectorAll("textarea"), ...scrollers, ...document.querySelectorAll(NAMED_BOXES)];
  const hasAddress = plan.links.some(({ kind, url }) => kind === "terms" && url);
  const linkedInline = plan.inline.length;
  for (const box of candidates.slice(0, 40)) {
    const isCookieNotice = box.closest("[id*=cookie i], [class*=cookie i], [id*=onetrust i]");
    if ((!hasAddress || near.contains(box)) && !isCookieNotice && holdsTerms(box)) addInline("Terms on this page", box);
  }
  // A scripted link to terms opens the ones that were just found.
  if (plan.inline.length > linkedInline) plan.links = plan.links.filter(({ kind, url }) => url || kind !== "terms");
  for (const { src } of surroundings(form).querySelectorAll("iframe")) {
    const isTerms = /terms|agreement|eula|\btos\b/i.test(URL.parse(src)?.pathname ?? "");
    if (isTerms && !plan.links.some(({ url }) => url === src))
      plan.links.unshift({ name: "Terms", kind: "terms", url: src });
  }
  return plan;
}

/**
 * @param {Plan["inline"][number]} terms
 * @param {(key: string) => void} onChoose
 * @returns {Promise<PageSource>}
 */
async function readInline({ name, box }, onChoose) {
  const { blocks, rangesOf } = readPage(box);
  const input = box instanceof HTMLTextAreaElement ? { text: textOf(box) } : { blocks, title: name };
  return {
    name,
    report: await ask("scan", input),
    withClauses: () => ask("scan", { ...input, clauses: true }),
    painter: localPainter(({ places }) => places.flatMap(rangesOf), onChoose, box),
  };
}

/**
 * @param {Plan} plan
 * @param {(key: string) => void} onChoose
 * @returns {Promise<Reading>}
 */
export async function readSignUp({ links, inline }, onChoose) {
  const wanted = links.filter(({ url }) => url).slice(0, MOST_DOCUMENTS);
  const [shown, fetched] = await Promise.all([
    Promise.all(inline.map((terms) => readInline(terms, onChoose))),
    wanted.length ? ask("readLinked", wanted) : [],
  ]);
  /** @type {PageSource[]} */
  const sources = [...shown, ...fetched];
  for (const { name, url } of links.filter((link) => !wanted.includes(link))) {
    const scripted = "Its link has no address. Open it, select its text and choose “Check the selected terms”.";
    sources.push(
      url
        ? { name, url, problem: `Smallprint fetches at most ${MOST_DOCUMENTS} documents for one page.` }
        : { name, problem: scripted },
    );
  }
  if (!inline.length && !links.some(({ kind }) => kind === "terms")) {
    sources.unshift({
      name: "The terms",
      problem: "This sign-up page has no link to its terms. Look for them before you agree.",
    });
  }
  const hasPrivacy =
    links.some(({ kind }) => kind === "privacy") ||
    sources.some(({ name, report }) => report?.kind === "privacy" || /privacy/i.test(name));
  return { sources, note: hasPrivacy ? undefined : "No privacy policy is linked." };
}
