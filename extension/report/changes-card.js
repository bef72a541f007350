/** One change: what it means for the reader, then its two sides. sharing/templates/changes.html saves the same. */

import { markedQuote } from "./changes-text.js";
import { button, element, fill, icon } from "./elements.js";

/** @import {Change, ChangedConcern, Side, Sides} from "./changes-types.js" */

const EFFECTS = { worse: "Worse", better: "Better", neutral: "Neutral" };
const KINDS = {
  version: { added: "Added", removed: "Removed", reworded: "Reworded" },
  translation: { added: "Only in the translation", removed: "Not in the translation", reworded: "Meaning differs" },
};
const CONCERNS = {
  gained: { risk: "New concern", protection: "New protection" },
  lost: { risk: "No longer said here", protection: "Protection gone" },
};

/**
 * @param {Change} change
 * @param {Sides} sides
 * @param {boolean} isTranslation
 */
export function changeCard(change, sides, isTranslation) {
  const body = element("div", { class: "change-sides" });
  const draw = (/** @type {boolean} */ inContext) => {
    toggle.setAttribute("aria-expanded", String(inContext));
    fill(body, sideOf(change, "before", sides, inContext), sideOf(change, "after", sides, inContext));
  };
  const toggle = button({ class: "link" }, () => draw(toggle.ariaExpanded === "false"), "Context", icon("chevron"));
  draw(false);
  body.addEventListener("pointerover", ({ target }) => pointAt(body, /** @type {Element} */ (target)));
  body.addEventListener("pointerleave", () => pointAt(body, body));

  const points = [
    ...change.gained.map((concern) => concernPoint(concern, "gained")),
    ...change.lost.map((concern) => concernPoint(concern, "lost")),
    ...change.notes.map((note) => element("li", {}, note)),
  ];
  const effect = element("span", { class: "change-effect" }, EFFECTS[change.effect]);
  const title = element("h4", {}, effect, " ", KINDS[isTranslation ? "translation" : "version"][change.kind]);
  return element(
    "li",
    { class: "change", "data-effect": change.effect, "data-kind": change.kind },
    element("div", { class: "change-head" }, title, toggle),
    points.length > 0 && element("ul", { class: "change-points" }, ...points),
    body,
  );
}

/**
 * @param {ChangedConcern} concern
 * @param {"gained" | "lost"} way
 */
function concernPoint({ title, stance, severity }, way) {
  const effect = (stance === "risk") === (way === "gained") ? "worse" : "better";
  return element(
    "li",
    { "data-effect": effect },
    element("span", { class: "change-way" }, `${CONCERNS[way][stance]}:`),
    " ",
    element("strong", {}, title),
    stance === "risk" && ` (${severity})`,
  );
}

/**
 * @param {Change} change
 * @param {Side} side
 * @param {Sides} sides
 * @param {boolean} inContext
 */
function sideOf(change, side, sides, inContext) {
  const { label, lang, around } = sides[side];
  const passage = change[side];
  const name = element("p", { class: "change-label" }, label);
  if (!passage) return element("div", { class: "change-side absent" }, name, element("p", {}, "Not there"));
  const [preceding, following] = inContext ? around(passage) : ["", ""];
  const leadIn = change[`${side}_lead_in`];
  const faint = (/** @type {string} */ words) => words && element("span", { class: "change-around" }, words);
  const quote = element(
    "blockquote",
    { lang: lang ?? "", dir: "auto" },
    faint(leadIn && !preceding.includes(leadIn) ? `${leadIn}\n` : ""),
    faint(preceding),
    ...markedQuote(passage.quote, change.phrases, side),
    faint(following),
  );
  return element("div", { class: "change-side" }, name, quote);
}

/**
 * Outlines the phrase under the pointer together with its counterpart.
 * @param {Element} body
 * @param {Element} target
 */
function pointAt(body, target) {
  const number = target.closest("mark")?.dataset.phrase;
  for (const mark of body.querySelectorAll("mark")) mark.classList.toggle("pointed", mark.dataset.phrase === number);
}
