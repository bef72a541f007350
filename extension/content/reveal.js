/** Brings a clause into view, unfolding whatever hides it. */

import { ancestry } from "./tree.js";

/**
 * @param {Range | Element} target
 * @param {AbortSignal} signal Styles that had to be forced are put back on this signal.
 */
export function reveal(target, signal) {
  const around = ancestry(target instanceof Range ? target.startContainer : target);
  for (const element of around.toReversed()) unfold(/** @type {HTMLElement} */ (element), signal);
  around[0]?.scrollIntoView({ block: "center", behavior: "instant" });
  // The element may be far taller than the clause, as when a whole policy is one <pre>.
  for (const box of around.filter(scrolls)) centre(target, box);
  if (document.scrollingElement) centre(target, document.scrollingElement);
}

/** @param {Element} element */
function scrolls(element) {
  return element !== document.scrollingElement && /auto|scroll/.test(getComputedStyle(element).overflowY);
}

/**
 * @param {Range | Element} target
 * @param {Element} box
 */
function centre(target, box) {
  const top = box === document.scrollingElement ? 0 : box.getBoundingClientRect().top;
  // Above the middle, since on a narrow window the panel takes the lower half.
  box.scrollBy({ top: target.getBoundingClientRect().top - top - box.clientHeight * 0.27, behavior: "instant" });
}

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
function unfold(element, signal) {
  if (element instanceof HTMLDetailsElement) element.open = true;
  // The page's own control keeps its tabs and accordions consistent.
  if (Object.keys(unfoldingStyles(element)).length) controlOf(element)?.click();
  for (const [property, value] of Object.entries(unfoldingStyles(element))) {
    const { style } = element;
    const before = /** @type {const} */ ([style.getPropertyValue(property), style.getPropertyPriority(property)]);
    style.setProperty(property, value, "important");
    signal.addEventListener("abort", () => style.setProperty(property, ...before));
  }
}

/**
 * What would have to be forced for an element's content to show.
 * @param {HTMLElement} element
 * @returns {Record<string, string>}
 */
function unfoldingStyles(element) {
  const style = getComputedStyle(element);
  const isPage = element === document.body || element === document.documentElement;
  const clipped = !isPage && /hidden|clip/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 8;
  return {
    ...(style.display === "none" && { display: "block" }),
    ...(style.visibility !== "visible" && { visibility: "visible" }),
    ...(style.contentVisibility === "hidden" && { "content-visibility": "visible" }),
    ...(style.opacity === "0" && { opacity: "1" }),
    ...(clipped && element.clientHeight < innerHeight / 2 && { height: "auto", "max-height": "none" }),
  };
}

/**
 * The tab or accordion button for an element, unless pressing it could submit a form or leave the page.
 * @param {HTMLElement} element
 */
function controlOf(element) {
  if (!element.id) return null;
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const shut =
    ':is([aria-expanded="false"], [role="tab"]):not(form button:not([type="button"]), input, a[href]:not([href^="#"]))';
  return /** @type {HTMLElement | null} */ (root.querySelector(`[aria-controls~="${CSS.escape(element.id)}"]${shut}`));
}
