/** One frame's part in a scan: it reads its own text and paints its own ranges. */

import { ask } from "../shared/protocol.js";
import { readPage, readSelection } from "./blocks.js";
import { Highlights } from "./highlights.js";
import { queryDeep } from "./tree.js";

/** @import {Place} from "../report/types.js" */

/**
 * @typedef {object} FrameText
 * @property {import("./blocks.js").Block[]} blocks
 * @property {string} title
 * @property {string} origin
 * @property {string} path The frame's index in each of its ancestors, by which its parent knows it.
 * @property {boolean} isEmptyShell A PDF viewer, or a frame whose page has not arrived.
 * @property {{path: string, isSizeable: boolean}[]} children The frames in it that are large enough to hold text.
 */

/** @type {import("./blocks.js").PageReading | undefined} */
let reading;
/** @type {Highlights | undefined} */
let highlights;

/**
 * @param {Window} frame
 * @returns {string}
 */
function pathOf(frame) {
  const { parent } = frame;
  if (parent === frame) return "";
  return `${pathOf(parent)}/${Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(frame)}`;
}

function frameElements() {
  const frames = queryDeep("iframe, frame, object[data], embed[type*=pdf], embed[src*='.pdf']");
  return frames.flatMap((element, i) => {
    const { contentWindow } = /** @type {HTMLIFrameElement} */ (element);
    if (!contentWindow && element.matches("object:not([type*=pdf], [data*='.pdf'])")) return [];
    return { element, path: contentWindow ? pathOf(contentWindow) : `${pathOf(window)}/embed-${i}` };
  });
}

/** @returns {FrameText} */
function describe() {
  const { blocks = [], title = "" } = reading ?? {};
  const awaited =
    location.href === "about:blank" &&
    !blocks.length &&
    /^http/.test(/** @type {HTMLIFrameElement | null} */ (frameElement)?.src ?? "");
  const isEmptyShell = awaited || document.contentType === "application/pdf";
  return { blocks, title, origin, path: pathOf(window), isEmptyShell, children: [] };
}

/** @returns {Promise<FrameText>} */
export async function read() {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
  }
  reading = readPage();
  const children = frameElements().flatMap(({ element, path }) => {
    const { width, height } = element.getBoundingClientRect();
    // Sizeable is larger than the usual advertisements and CAPTCHAs.
    const isSizeable =
      width >= 280 &&
      height >= 120 &&
      width * height >= 90_000 &&
      element.checkVisibility({ visibilityProperty: true });
    return width >= 100 && height >= 50 ? { path, isSizeable } : [];
  });
  return { ...describe(), children };
}

/** @returns {FrameText} */
export function readSelected() {
  const selection = getSelection();
  reading = selection ? readSelection(selection) : undefined;
  // A selection is drawn over highlights, and would hide them.
  if (reading?.blocks.length) selection?.removeAllRanges();
  return describe();
}

/** @param {Place[]} places */
const rangesAt = (places) => places.flatMap((place) => reading?.rangesOf(place) ?? []);

/** @param {import("./highlights.js").Mark<Place[]>[]} marks */
export function paint(marks) {
  highlights ??= new Highlights((key) => ask("chosenInFrame", key));
  highlights.paint(marks.map((mark) => ({ ...mark, at: rangesAt(mark.at) })));
}

/** @param {Place[]} places */
export function reveal(places) {
  const [range] = rangesAt(places);
  if (range) highlights?.reveal(range);
}

/** @param {string} path Of a frame somewhere inside this one. */
export function revealFrame(path) {
  const child = frameElements().find((child) => `${path}/`.startsWith(`${child.path}/`));
  if (child) highlights?.reveal(child.element);
}

export function clear() {
  highlights?.clear();
  highlights = undefined;
}
