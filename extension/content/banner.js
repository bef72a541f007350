/** Puts the report's view into a page, and makes room for it so that it covers no form. */

import { adopt } from "./sheets.js";
import { ancestry } from "./tree.js";

const STYLES = [
  "report/theme.css",
  "report/view.css",
  "report/controls.css",
  "report/explanation.css",
  "report/risk.css",
  "content/banner.css",
];
const styles = Promise.all(STYLES.map(async (path) => (await fetch(chrome.runtime.getURL(path))).text()));

/**
 * @param {import("../report/view.js").ReportView} view
 * @param {boolean} sealed Whether to keep it from the page's scripts, as when it quotes another site's frame.
 * @param {AbortSignal} signal Takes it away again.
 */
export async function showBanner(view, sealed, signal) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync((await styles).join("\n"));
  if (signal.aborted) return;
  // One may be left over from before the extension was updated.
  document.querySelector("smallprint-banner")?.remove();
  const host = document.createElement("smallprint-banner");
  const root = host.attachShadow({ mode: sealed ? "closed" : "open" });
  adopt(root, sheet, signal);
  root.append(view.element);
  // The top layer is above any z-index, and escapes a transformed ancestor.
  view.element.popover = "manual";
  const attach = () => {
    // Everything outside a modal dialog is inert.
    const dialog = [...document.querySelectorAll("dialog:modal")].at(-1);
    if (dialog) dialog.append(host);
    else document.documentElement.insertBefore(host, document.body);
    view.element.showPopover();
  };
  attach();
  document.addEventListener("toggle", ({ target }) => target instanceof HTMLDialogElement && attach(), {
    capture: true,
    signal,
  });
  // Many dialogs close on a click that they take to be outside them.
  for (const type of ["click", "mousedown", "pointerdown", "focusin"])
    host.addEventListener(type, (event) => event.stopPropagation());

  const matchPage = () => (view.element.style.colorScheme = isDark() ? "dark" : "light");
  matchPage();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", matchPage, { signal });

  const room = new CSSStyleSheet();
  adopt(document, room, signal);
  const sizes = new ResizeObserver(() => arrange(view, room));
  for (const part of [view.bar, view.panel]) sizes.observe(part);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    host.remove();
  });
}

/** Goes by the text's colour, since a background may be an image or belong to any ancestor. */
function isDark() {
  const sample = document.querySelector("main p, article p") ?? document.body ?? document.documentElement;
  // Mixing converts any colour syntax, so that the first number is a lightness from 0 to 1.
  const probe = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  probe.fillStyle = `color-mix(in oklab, ${getComputedStyle(sample).color}, transparent 0%)`;
  return Number(/[\d.]+/.exec(probe.fillStyle)) > 0.72;
}

/** The form fields that are fixed to the window, where margins cannot move them. */
function pinnedFields() {
  return [...document.querySelectorAll("input:not([type=hidden]), textarea, select, form button")]
    .filter((field) => field.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
    .filter((field) => ancestry(field).some((box) => /fixed|sticky/.test(getComputedStyle(box).position)))
    .map((field) => field.getBoundingClientRect())
    .filter((box) => box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth);
}

/**
 * Margins move the page's content aside. The bar and the panel take the edges where they hide fewest pinned fields.
 * @param {import("../report/view.js").ReportView} view
 * @param {CSSStyleSheet} room
 */
function arrange({ element, bar, panel }, room) {
  // A narrower page has longer paragraphs, which would carry off the line being read.
  const reading = scrollY ? document.elementFromPoint(innerWidth / 2, innerHeight / 3) : null;
  const readingTop = reading?.getBoundingClientRect().top ?? 0;
  room.replaceSync("");

  const pinned = pinnedFields();
  const [height, width] = [bar.offsetHeight, panel.offsetWidth];
  const isSheet = width >= element.offsetWidth;
  const inHeader = pinned.filter((box) => box.top < height);
  const count = (/** @type {(box: DOMRect) => boolean} */ isCovered) =>
    pinned.filter((box) => !inHeader.includes(box) && isCovered(box)).length;
  const barEdge = inHeader.length > count((box) => box.bottom > innerHeight - height) ? "bottom" : "top";
  const panelEdge =
    count((box) => box.right > innerWidth - width) > count((box) => box.left < width) ? "left" : "right";
  Object.assign(element.dataset, { bar: barEdge, panel: panelEdge });
  const headerEnd = Math.min(Math.max(0, ...inHeader.map((box) => box.bottom + 8)), innerHeight / 4);
  element.style.paddingTop = barEdge === "bottom" ? `${headerEnd}px` : "";

  const margins = { top: 0, bottom: isSheet ? panel.offsetHeight : 0, [panelEdge]: isSheet ? 0 : width };
  margins[barEdge] += height;
  const rules = Object.entries(margins)
    .filter(([, size]) => size)
    .map(([edge, size]) => `margin-${edge}: ${size}px !important; scroll-padding-${edge}: ${size}px !important;`);
  if (width && !isSheet) rules.push("width: auto !important;");
  // So that what is positioned absolutely moves too.
  rules.push(`position: relative; min-height: calc(100% - ${height}px);`);
  room.replaceSync(`@media screen { :root { ${rules.join(" ")} } }`);
  if (reading) scrollBy({ top: reading.getBoundingClientRect().top - readingTop, behavior: "instant" });
}
