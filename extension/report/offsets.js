/**
 * The daemon counts code points, and JavaScript's strings and ranges count UTF-16 units.
 * @param {string} text
 * @param {number} offset In code points. One that lies outside the text stands for its nearer end.
 */
export function unitsAt(text, offset) {
  return [...text].slice(0, Math.max(offset, 0)).join("").length;
}
