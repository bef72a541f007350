/** Shows the text that was read, for documents that cannot be highlighted where they are. */

import { element } from "./elements.js";
import { unitsAt } from "./offsets.js";

/**
 * @param {Element} parent
 * @param {string} text
 * @returns {(passage: import("./types.js").Passage) => Range[]} Finds a passage by its offsets in code points.
 */
export function showText(parent, text) {
  let next = 0;
  const lines = text.split("\n").flatMap((line) => {
    const start = next;
    next += [...line].length + 1;
    return line.trim() ? { start, end: next - 1, node: new Text(line) } : [];
  });
  parent.replaceChildren();
  for (const { node } of lines) parent.append(element("p", {}, node));
  return (passage) =>
    lines
      .filter(({ start, end }) => start < passage.end && passage.start < end)
      .map(({ start, node }) => {
        const range = new Range();
        range.setStart(node, unitsAt(node.data, passage.start - start));
        range.setEnd(node, unitsAt(node.data, passage.end - start));
        return range;
      });
}
