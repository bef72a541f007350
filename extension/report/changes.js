/** Two versions of a document side by side: what changed, worst first. Needs theme.css and changes.css. */

import { changeCard } from "./changes-card.js";
import { surroundings } from "./changes-text.js";
import { button, element, fold, icon } from "./elements.js";

/** @import {Change, Comparison, Effect, Sides} from "./changes-types.js" */

/** Cards are built a batch at a time, so that thousands of changes open as quickly as ten. */
const BATCH = 50;
const MOST_NEUTRAL_UNFOLDED = 5;
/** @type {Effect[]} */
const EFFECTS = ["worse", "better", "neutral"];
const HEADINGS = {
  version: { worse: "For the worse", better: "For the better", neutral: "Other changes" },
  translation: { worse: "Worse in the translation", better: "Better in the translation", neutral: "Other differences" },
};
const NEUTRAL = "Smallprint cannot tell whether these are worse or better. They may still matter to you.";
const NOTHING = {
  version: "Layout, dates of update, numbering and wording that means the same are not counted.",
  translation: "A small difference in meaning can be missed. Where it matters, ask someone who reads both languages.",
};

/**
 * @param {Comparison} comparison
 * @param {{beforeName?: string, afterName?: string}} [names] Such as a file's name, or "3 March".
 * @returns {HTMLElement} Its headings start at h2. It stacks the two sides when it is narrow itself.
 */
export function changesView(comparison, { beforeName, afterName } = {}) {
  const { before, after, changes, is_translation: isTranslation } = comparison;
  const mode = isTranslation ? "translation" : "version";
  /** @type {Sides} */
  const sides = {
    before: { label: isTranslation ? "Original" : "Before", lang: before.language, around: surroundings(before.text) },
    after: { label: isTranslation ? "Translation" : "After", lang: after.language, around: surroundings(after.text) },
  };
  const groups = EFFECTS.map((effect) => changes.filter((change) => change.effect === effect));
  const [worse, better] = groups;
  const worst = worse.length ? "worse" : better.length ? "better" : changes.length ? "neutral" : "none";
  const named = (/** @type {string} */ label, /** @type {string | undefined} */ name) =>
    name && element("div", {}, element("dt", {}, label), element("dd", {}, name));

  const overview = element(
    "div",
    { class: "changes-overview", "data-effect": worst },
    element("h2", {}, worst === "worse" && icon("warning"), comparison.summary),
    ...gist(groups).map((line) => element("p", { class: "changes-gist" }, line)),
    element("dl", {}, named(sides.before.label, beforeName), named(sides.after.label, afterName)),
    !changes.length && element("p", {}, NOTHING[mode]),
    changes.some(({ phrases }) => phrases.length) &&
      element(
        "p",
        {},
        "Highlights show where the meanings part. A number pairs a phrase with its counterpart, if it has one.",
      ),
  );

  const sections = groups.map((group, i) => {
    if (!group.length) return null;
    const effect = EFFECTS[i];
    const isAll = effect === "neutral" && group.length === changes.length;
    const title = isAll ? (isTranslation ? "Differences" : "Changes") : HEADINGS[mode][effect];
    const heading = element("h3", {}, `${title} (${group.length.toLocaleString("en")})`);
    const open = effect !== "neutral" || isAll || group.length <= MOST_NEUTRAL_UNFOLDED;
    const caveat = effect === "neutral" && element("p", { class: "changes-caveat" }, NEUTRAL);
    const section = fold({ key: `changes-${effect}`, class: "changes-group", open }, [heading], caveat);
    const draw = () => section.append(...cardList(group, sides, isTranslation));
    if (open) draw();
    else section.addEventListener("toggle", draw, { once: true });
    return section;
  });
  return element("div", { class: "changes" }, overview, ...sections);
}

/**
 * What a reader who stops at the top should know. With one change, its own card says as much.
 * @param {Change[][]} groups In the order of EFFECTS.
 */
function gist(groups) {
  const total = groups.flat().length;
  if (total < 2) return [];
  const titles = (/** @type {"gained" | "lost"} */ way, /** @type {string} */ stance) => {
    const concerns = groups[0].flatMap((change) => change[way]).filter((concern) => concern.stance === stance);
    return [...new Set(concerns.map(({ title }) => title))].join("; ");
  };
  const counts = groups.flatMap(({ length }, i) => (length ? `${length.toLocaleString("en")} ${EFFECTS[i]}` : []));
  return [
    ["New concerns", titles("gained", "risk")],
    ["Protections gone", titles("lost", "protection")],
    ["In all", counts.length > 1 && counts.join(", ")],
  ].flatMap(([name, list]) => (list ? `${name}: ${list}.` : []));
}

/**
 * @param {Change[]} changes
 * @param {Sides} sides
 * @param {boolean} isTranslation
 */
function cardList(changes, sides, isTranslation) {
  const list = element("ol");
  const more = button({ class: "action changes-more" }, () => {
    const [first] = grow();
    first.tabIndex = -1;
    first.focus();
  });
  function grow() {
    const batch = changes.slice(list.childElementCount, list.childElementCount + BATCH);
    const cards = batch.map((change) => changeCard(change, sides, isTranslation));
    list.append(...cards);
    const left = changes.length - list.childElementCount;
    more.textContent = `Show ${Math.min(left, BATCH)} more${left > BATCH ? ` of ${left.toLocaleString("en")}` : ""}`;
    more.hidden = !left;
    return cards;
  }
  grow();
  return [list, more];
}
