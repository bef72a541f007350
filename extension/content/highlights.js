/** Paints ranges with the CSS Custom Highlight API, which leaves the page's own nodes alone. */

import { reveal } from "./reveal.js";
import { adopt } from "./sheets.js";

/**
 * @template T
 * @typedef {{key: string, tone: import("../report/types.js").Mark["tone"], at: T}} Mark
 */

// Text and background are both set, for dark pages; the underlines differ, for readers who cannot tell the colours.
const LOOKS = {
  minor: "background-color: #dfe4ee; color: #1a1f2b; text-decoration: underline dotted #565e6e",
  evidence: "background-color: #dbe5ff; color: #1a1f2b; text-decoration: underline solid #2848b8",
  protection: "background-color: #cdeed9; color: #0b2e1a; text-decoration: underline dashed #14663a",
  serious: "background-color: #ffecb3; color: #332200; text-decoration: underline solid #a86a00",
  severe: "background-color: #ffd3cf; color: #3d0a07; text-decoration: underline double #ab1f1a",
  chosen: "background-color: #2848b8; color: #ffffff; text-decoration: underline solid #ffffff",
};

export class Highlights {
  #sheet = new CSSStyleSheet();
  /** Kept here because Firefox cannot iterate a Highlight in a content script. @type {Mark<Range[]>[]} */
  #marks = [];
  /** @type {Set<Document | ShadowRoot>} */
  #styled = new Set();
  #life = new AbortController();

  /** @param {(key: string) => void} onChoose */
  constructor(onChoose) {
    const rules = Object.entries(LOOKS).map(([tone, look]) => `::highlight(smallprint-${tone}) { ${look} }`);
    this.#sheet.replaceSync(rules.join("\n"));
    const choose = (/** @type {MouseEvent} */ event) => {
      const mark = this.#markAt(event);
      if (mark) onChoose(mark.key);
    };
    addEventListener("click", choose, { capture: true, signal: this.#life.signal });
  }

  /** @param {Mark<Range[]>[]} marks Replaces what was painted. Where they overlap, a click chooses the first. */
  paint(marks) {
    this.#marks = marks;
    Object.keys(LOOKS).forEach((tone, priority) => {
      const ranges = marks.flatMap((mark) => (mark.tone === tone ? mark.at : []));
      const highlight = new Highlight();
      highlight.priority = priority;
      for (const range of ranges) {
        highlight.add(range);
        this.#style(/** @type {Document | ShadowRoot} */ (range.startContainer.getRootNode()));
      }
      if (ranges.length) CSS.highlights.set(`smallprint-${tone}`, highlight);
      else CSS.highlights.delete(`smallprint-${tone}`);
    });
  }

  /** @param {Range | Element} target */
  reveal(target) {
    reveal(target, this.#life.signal);
  }

  clear() {
    this.paint([]);
    this.#life.abort();
  }

  /** Firefox paints inside a shadow root only once that root has the rules too. @param {Document | ShadowRoot} root */
  #style(root) {
    if (!this.#styled.has(root)) adopt(root, this.#sheet, this.#life.signal);
    this.#styled.add(root);
  }

  /** @param {MouseEvent} event */
  #markAt(event) {
    const { clientX: x, clientY: y } = event;
    const forSomethingElse = event
      .composedPath()
      .some(
        (node) => node instanceof Element && node.matches("a[href], button, input, label, summary, smallprint-banner"),
      );
    if (!event.isTrusted || forSomethingElse || !getSelection()?.isCollapsed) return undefined;
    const holds = (/** @type {DOMRect} */ box) =>
      box.left <= x && x <= box.right && box.top - 2 <= y && y <= box.bottom + 2;
    const clicked = /** @type {Node} */ (event.composedPath()[0]);
    const isHit = (/** @type {Range} */ range) =>
      (clicked.contains(range.startContainer) || clicked instanceof HTMLSlotElement) &&
      [...range.getClientRects()].some(holds);
    return this.#marks.find(({ tone, at }) => tone !== "chosen" && at.some(isHit));
  }
}
