import { Highlights } from "./highlights.js";

/**
 * A painter for text in this very document.
 * @param {(passage: import("../report/types.js").Passage) => Range[]} rangesOf
 * @param {(key: string) => void} onChoose
 * @param {Element} holder What to scroll to when a passage has no range.
 * @returns {import("./review.js").Painter}
 */
export function localPainter(rangesOf, onChoose, holder) {
  /** @type {Highlights | undefined} */
  let highlights;
  return {
    paint(marks) {
      highlights ??= new Highlights(onChoose);
      highlights.paint(marks.map((mark) => ({ ...mark, at: rangesOf(mark.at) })));
    },
    reveal: (passage) => highlights?.reveal(rangesOf(passage)[0] ?? holder),
    clear() {
      highlights?.clear();
      highlights = undefined;
    },
  };
}
