/** Finds a page's forms, with or without a <form>, and describes them in words. It never reads a field's value. */

import { ancestry, queryDeep } from "../tree.js";
import { WORDS } from "./words.js";

/**
 * @typedef {object} Field
 * @property {string} type
 * @property {string} autocomplete
 * @property {string} words Its name, id, placeholder and label.
 *
 * @typedef {object} Form
 * @property {Field[]} fields
 * @property {string[]} buttons The words on each, those that submit first.
 * @property {string} heading The nearest one.
 * @property {string} names The form's own id, classes and action.
 * @property {string} text What is written in and just around it.
 * @property {string} page The page's title and path.
 */

const FIELDS = "input:not([type=hidden], [type=submit], [type=button], [type=image], [type=reset]), select, textarea";
const BUTTONS =
  "button, input:is([type=submit], [type=button], [type=image]), [role=button], a:is([class*=btn i], [class*=button i], [class*=submit i])";
const HEADINGS = "h1, h2, h3, h4, legend, [role=heading]";
const MOST_FIELDS = 300;
const MOST_FORMS = 30;

/** @type {(a: Element, b: Element) => boolean} */
const isBefore = (a, b) => Boolean(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);
export const tidy = (/** @type {string} */ text) => text.replace(/\s+/g, " ").trim();

/** @param {Element} element */
function isShown(element) {
  if (document.body?.checkVisibility()) return element.checkVisibility({ visibilityProperty: true });
  // Guards against framing or flicker hide the whole body until a script has run. What counts is what will show then.
  return ancestry(element).every((box) => box.matches("html, body") || getComputedStyle(box).display !== "none");
}

/**
 * Unlike the icon that shows a password, or a button that clears the form.
 * @param {Element} button
 */
function leadsOn(button) {
  const hasWords = button.matches("input, [type=submit]") || wordsIn(button, 10) !== "";
  return hasWords && !button.matches("[type=reset]") && !WORDS.aside.test(labelOf(button));
}

/**
 * `user[firstName]` becomes `user first Name`.
 * @param {Element} element
 * @param {string[]} names
 */
function attributeWords(element, ...names) {
  const values = names.map((name) => element.getAttribute(name)?.slice(0, 200) ?? "").join(" ");
  return tidy(values.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[^\p{L}\p{N}]+/gu, " "));
}

/**
 * The words that an element shows, without scripts, lists of options, or anything typed.
 * @param {Element} element
 */
export function wordsIn(element, most = 3000) {
  const silent = "script, style, noscript, select, textarea, svg, [contenteditable]:not([contenteditable=false])";
  const walker = element.ownerDocument.createTreeWalker(
    element,
    NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT,
    (node) => (node instanceof Element && node.matches(silent) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT),
  );
  let text = "";
  while (text.length < most && walker.nextNode()) {
    const words = tidy(walker.currentNode.nodeValue ?? "");
    if (words) text += `${words} `;
  }
  return text.slice(0, most).trim();
}

/** @param {Element} button */
function labelOf(button) {
  const own = button.matches("input") ? button.getAttribute("value") : wordsIn(button, 80);
  return own || attributeWords(button, "aria-label", "alt", "title", "name", "id", "src");
}

/**
 * The form that a control belongs to. Without a <form>, that is the smallest box that also holds a button to go on with.
 * @param {Element} control
 * @param {Map<Element, Element[]>} buttonsIn
 */
function boxOf(control, buttonsIn) {
  const around = ancestry(control).slice(1);
  const form = around.find((box) => box.matches("form"));
  // Some frameworks wrap the whole page in one form.
  if (form && !form.querySelector("input[name=__VIEWSTATE]")) return form;
  return around.find((box) => buttonsIn.has(box)) ?? around.find((box) => box.matches("body")) ?? control;
}

/**
 * A box with what is written just around it, where headings and consent sentences stand.
 * @param {Element} box
 */
export function surroundings(box) {
  const [own, fields] = [wordsIn(box).length, box.querySelectorAll(FIELDS).length];
  for (const outer of ancestry(box).slice(1, 8)) {
    if (outer.matches("html") || wordsIn(outer, own + 700).length > own + 600) break;
    if (outer.querySelectorAll(FIELDS).length > fields + 1 && fields) break;
    box = outer;
  }
  return box;
}

/**
 * @param {Element} box
 * @param {Element} first Its first control.
 */
function headingOf(box, first) {
  const headings = [...box.querySelectorAll(HEADINGS)].filter(
    (heading) => isBefore(heading, first) && isShown(heading),
  );
  return headings
    .slice(-2)
    .map((heading) => wordsIn(heading, 100))
    .join(" · ");
}

/** @param {HTMLElement} control */
function describeField(control) {
  const { type, labels } = /** @type {HTMLInputElement} */ (control);
  const label = labels?.[0] ? wordsIn(labels[0], 80) : "";
  return {
    type,
    autocomplete: control.getAttribute("autocomplete")?.toLowerCase() ?? "",
    words: `${attributeWords(control, "name", "id", "placeholder", "aria-label")} ${label}`,
  };
}

/** @returns {{box: Element, form: Form}[]} */
export function findForms() {
  const controls = queryDeep(`${FIELDS}, ${BUTTONS}, a[href]`);
  const fields = controls.filter((control) => control.matches(FIELDS) && isShown(control)).slice(0, MOST_FIELDS);
  const isProvider = (/** @type {Element} */ control) =>
    WORDS.provider.test(tidy(control.textContent?.slice(0, 200) ?? ""));
  const providers = controls.filter((control) => !control.matches(FIELDS) && isProvider(control) && isShown(control));
  const buttons = controls.filter((control) => control.matches(BUTTONS) && isShown(control) && leadsOn(control));
  /** @type {Map<Element, Element[]>} */
  const buttonsIn = new Map();
  for (const button of new Set([...buttons, ...providers])) {
    for (const box of ancestry(button)) buttonsIn.get(box)?.push(button) ?? buttonsIn.set(box, [button]);
  }
  const boxes = Map.groupBy(fields, (field) => boxOf(field, buttonsIn));
  // A box that was cut off by a stray button belongs to the one around it.
  for (const [box, held] of boxes) {
    const outer =
      !box.matches("form") &&
      ancestry(box)
        .slice(1, 4)
        .find((other) => boxes.has(other));
    if (outer && boxes.delete(box)) boxes.get(outer)?.push(...held);
  }
  for (const provider of providers) {
    const around = ancestry(provider);
    if (!around.some((box) => boxes.has(box))) boxes.set(around[1], []);
  }
  const page = `${document.title} ${location.pathname} ${location.hash}`;
  return [...boxes].slice(0, MOST_FORMS).map(([box, held]) => {
    const around = surroundings(box);
    const own = buttonsIn.get(box) ?? buttonsIn.get(around) ?? [];
    const follows = (/** @type {Element} */ button) => !held.length || isBefore(held[0], button);
    const submits = (/** @type {Element} */ button) =>
      Number(button.matches("[type=submit], [type=image]")) + 2 * Number(follows(button));
    const form = {
      fields: held.map(describeField),
      buttons: own
        .sort((a, b) => submits(b) - submits(a))
        .slice(0, 12)
        .map(labelOf),
      // Many headings are only styled as such.
      heading: headingOf(around, held[0] ?? own[0] ?? box) || wordsIn(around, 30),
      names: attributeWords(box, "id", "name", "class", "action"),
      text: wordsIn(around),
      page,
    };
    return { box, form };
  });
}
