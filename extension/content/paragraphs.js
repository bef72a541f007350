/**
 * A report's text with its shape put back, since an item means what its list says ("We will never: … sell your
 * data") and a cell what its column asks. The text alone decides what is kept, so the page's menus are not.
 */

import { SHAPING } from "./blocks.js";

/** @import {Block} from "./blocks.js" */

/**
 * @typedef {Pick<Block, "text"> & Partial<Pick<Block, "tag" | "list_depth" | "column" | "bold" | "shared" | "opens">>}
 *   Paragraph The daemon reads it as a block.
 * @typedef {{tag: string}} Ancestor
 */

const DEEPEST = 20;

const ink = (/** @type {string} */ text) => text.replace(/[\s\p{Cf}]+/gu, "");

/**
 * @param {string} text
 * @param {Block[]} blocks What the report was made from. A PDF has none.
 * @returns {Paragraph[]}
 */
export function paragraphsOf(text, blocks) {
  const ancestries = shapingAncestors(blocks);
  const unused = Map.groupBy([...blocks.keys()].reverse(), (index) => ink(blocks[index].text));
  let last = -1;
  /** @type {Ancestor[]} */
  let open = [];
  return text.split("\n\n").map((text) => {
    // Of blocks with the same words, the next in the page.
    const alike = unused.get(ink(text)) ?? [];
    while (alike.length > 1 && alike[alike.length - 1] <= last) alike.pop();
    if (!alike.length) {
      // It was joined from several lines. It may be in the table that is open, but is no part of an item or heading.
      open = open.slice(0, open.findLastIndex(({ tag }) => tag === "table") + 1);
      return { text, tag: "pre", ...(open.length && { shared: open.length }) };
    }

    last = alike[alike.length - 1];
    const { tag, list_depth, column, bold } = blocks[last];
    const shared = ancestries[last].filter((ancestor, depth) => ancestor === open[depth]).length;
    open = ancestries[last];
    const opens = open.slice(shared).map((ancestor) => ancestor.tag);
    const shape = Object.entries({ list_depth, column, bold, shared, opens: opens.length && opens });
    return { text, tag, ...Object.fromEntries(shape.filter(([, value]) => value)) };
  });
}

/** @param {Block[]} blocks */
function shapingAncestors(blocks) {
  /** For each open element, those of it and its ancestors that shape text. @type {Ancestor[][]} */
  const path = [];
  return blocks.map(({ shared, opens }) => {
    path.splice(shared);
    for (const description of opens) {
      const [outer, tag] = [path.at(-1) ?? [], SHAPING.exec(description)?.[1]];
      path.push(tag && outer.length < DEEPEST ? [...outer, { tag }] : outer);
    }
    return path.at(-1) ?? [];
  });
}
