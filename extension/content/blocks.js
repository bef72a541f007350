// Walks a live page into blocks, by the same rules as server/smallprint/reading/markup.py. It chooses nothing.

/**
 * The fields are described in server/smallprint/reading/document.py.
 * @typedef {{text: string, tag: string, list_depth: number, shared: number, opens: string[], linked: number,
 *   bold: boolean, hidden: boolean, continues: boolean, column: number}} Block
 * @typedef {{block: number, start: number, end: number}} Place UTF-16 offsets in a block's text.
 * @typedef {{blocks: Block[], title: string, rangesOf: (place: Place) => Range[]}} PageReading
 * @typedef {{node: Text, from: number, text: string}} Piece The part of a text node that was read.
 * @typedef {{element: Element, block: Element, listDepth: number, column: number, linked: boolean, bold: boolean,
 *   preformatted: boolean}} Setting What an element passes down to the text inside it.
 */

const tags = (/** @type {string} */ names) => new Set(names.split(" "));
const BLOCKS = tags(
  "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure " +
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre search section summary " +
    "table tbody td tfoot th thead tr ul",
);
const SKIPPED = tags(
  "audio canvas datalist desc iframe metadata noembed noframes noscript rp script select smallprint-banner style " +
    "template textarea title video",
);
const LISTS = tags("dir menu ol ul");
/** Matches the description of an element that shapes the text in it. */
export const SHAPING = /^(li|h[1-6]|table|tr)\|/;
const KEEPS_LINES = /^(pre|break-spaces)/;

/** Gathers text into blocks as elements open and close. */
class Walker {
  /** @type {Block[]} */ blocks = [];
  /** @type {Piece[][]} */ piecesOfBlocks = [];
  /** @type {Setting[]} */ #open = [];
  /** @type {Piece[]} */ #pieces = [];
  /** @type {Setting | undefined} */ #first;
  /** @type {string[]} */ #opens = [];
  /** How many columns each open row has filled. */
  #columns = [0];
  #ink = 0;
  #linked = 0;
  #bold = 0;
  #shared = 0;
  /** How many ancestors all of the current block's text has. */
  #depth = 0;
  /** The fewest elements open since the last text. */
  #lowest = 0;
  #continues = false;

  /** @param {Element} element */
  start(element) {
    const tag = element.localName;
    if (tag === "br") this.#continues = this.flush();
    else if (BLOCKS.has(tag)) this.#endBlock();
    const outer = this.#open.at(-1);
    let column = outer?.column ?? 0;
    if (tag === "tr") this.#columns.push(0);
    else if (tag === "td" || tag === "th") {
      column = (this.#columns.pop() ?? 0) + 1;
      this.#columns.push(column - 1 + /** @type {HTMLTableCellElement} */ (element).colSpan);
    }
    this.#open.push({
      element,
      block: BLOCKS.has(tag) || !outer ? element : outer.block,
      listDepth: (outer?.listDepth ?? 0) + Number(LISTS.has(tag)),
      column,
      linked: outer?.linked || tag === "button" || (tag === "a" && element.hasAttribute("href")),
      bold: outer?.bold || tag === "b" || tag === "strong",
      preformatted: outer?.preformatted || tag === "pre",
    });
  }

  /** @param {Element} element */
  end(element) {
    if (BLOCKS.has(element.localName)) this.#endBlock();
    if (element.localName === "tr") this.#columns.pop();
    this.#open.pop();
    this.#lowest = Math.min(this.#lowest, this.#open.length);
  }

  /** @param {Piece} piece */
  text(piece) {
    const setting = this.#open.at(-1);
    if (!setting) return;
    const ink = piece.text.replace(/[\s\udc00-\udfff]+/g, "").length;
    if (ink) {
      this.#noteAncestors(setting);
      this.#ink += ink;
      if (setting.linked) this.#linked += ink;
      if (setting.bold) this.#bold += ink;
    }
    this.#pieces.push(piece);
  }

  /** Ends the current block, and says whether there was one. */
  flush() {
    const ink = this.#ink;
    const first = this.#first;
    if (ink && first) {
      const text = this.#pieces.map((piece) => piece.text).join("");
      const hasLines = text.trim().includes("\n") && keepsLines(first);
      const shared = Math.min(this.#shared, this.#depth);
      this.blocks.push({
        // Both replacements keep the length, and so the offsets. Half a surrogate pair is not valid in JSON's UTF-8.
        text: wellFormed(hasLines ? text : text.replace(/[\t\n\r\f]/g, " ")),
        tag: hasLines ? "pre" : first.block.localName,
        list_depth: first.listDepth,
        shared,
        opens: this.#opens.slice(0, this.#depth - shared),
        linked: Math.floor((100 * this.#linked) / ink),
        bold: this.#bold === ink,
        hidden: !first.block.checkVisibility(),
        continues: this.#continues,
        column: first.column,
      });
      this.piecesOfBlocks.push(this.#pieces);
      this.#ink = this.#linked = this.#bold = 0;
    }
    this.#pieces = [];
    return ink > 0;
  }

  #endBlock() {
    this.flush();
    this.#continues = false;
  }

  /** @param {Setting} setting */
  #noteAncestors(setting) {
    if (this.#ink) this.#depth = Math.min(this.#depth, this.#lowest);
    else {
      this.#first = setting;
      this.#shared = Math.min(this.#depth, this.#lowest);
      this.#opens = this.#open.slice(this.#shared).map(({ element }) => describe(element));
      this.#depth = this.#open.length;
    }
    this.#lowest = this.#open.length;
  }
}

/** @param {string} text */
function wellFormed(text) {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}

/** @param {Setting} setting */
function keepsLines({ preformatted, element }) {
  return preformatted || KEEPS_LINES.test(getComputedStyle(element).whiteSpace);
}

/** @param {Element} element */
function describe(element) {
  const attribute = (/** @type {string} */ name) => element.getAttribute(name) ?? "";
  const names = `${attribute("id")} ${attribute("class")}`.trim();
  return wellFormed(`${element.localName}|${attribute("role").slice(0, 20)}|${names.slice(0, 120)}`);
}

/** Fields and editable regions hold what the user typed, which is never read. @param {Element} element */
function isSkipped(element) {
  const isEditable = (element.getAttribute("contenteditable") ?? "false").toLowerCase() !== "false";
  return SKIPPED.has(element.localName) || isEditable || element.getAttribute("role") === "textbox";
}

/** The children as they are drawn: a shadow root's instead of its host's, and what a slot is filled with. */
function childrenOf(/** @type {Element} */ element) {
  const assigned = element.localName === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : [];
  return assigned?.length ? assigned : (element.shadowRoot ?? element).childNodes;
}

/**
 * A loop, because a page can nest deeper than the call stack.
 * @param {Element} root
 * @param {(node: Text) => Piece | null} pieceOf
 * @returns {PageReading}
 */
function read(root, pieceOf) {
  const walker = new Walker();
  /** @type {{element: Element, children: ArrayLike<Node>, next: number}[]} */
  const path = [];
  const enter = (/** @type {Element} */ element) => {
    if (isSkipped(element)) return;
    walker.start(element);
    path.push({ element, children: childrenOf(element), next: 0 });
  };
  if (root.ownerDocument.designMode !== "on") enter(root);
  for (let step = path.at(-1); step; step = path.at(-1)) {
    const node = step.children[step.next++];
    if (!node) {
      walker.end(step.element);
      path.pop();
    } else if (node.nodeType === Node.ELEMENT_NODE) enter(/** @type {Element} */ (node));
    else if (node.nodeType === Node.TEXT_NODE) {
      const piece = pieceOf(/** @type {Text} */ (node));
      if (piece) walker.text(piece);
    }
  }
  walker.flush();
  return {
    blocks: walker.blocks,
    title: wellFormed(root.ownerDocument.title),
    rangesOf: (place) => rangesWithin(walker.piecesOfBlocks[place.block] ?? [], place),
  };
}

/**
 * One range for each text node, so that none takes in a skipped element or crosses into a shadow root.
 * Text that the page has changed since it was read gets none.
 * @param {Piece[]} pieces
 * @param {Place} place
 */
function rangesWithin(pieces, { start, end }) {
  const ranges = [];
  let at = 0;
  for (const { node, from, text } of pieces) {
    const first = Math.max(start - at, 0);
    const last = Math.min(end - at, text.length);
    if (first < last && node.isConnected && node.data.startsWith(text, from)) {
      const range = node.ownerDocument.createRange();
      range.setStart(node, from + first);
      range.setEnd(node, from + last);
      ranges.push(range);
    }
    at += text.length;
    if (at >= end) break;
  }
  return ranges;
}

/**
 * @param {Document | Element} [root]
 * @returns {PageReading}
 */
export function readPage(root = document) {
  const element = root.nodeType === Node.DOCUMENT_NODE ? /** @type {Document} */ (root).documentElement : root;
  return read(/** @type {Element} */ (element), (node) => ({ node, from: 0, text: node.data }));
}

/**
 * Reads exactly what is selected. Its ancestors lose their names, so that none of it is taken for a menu or a footer.
 * @param {Selection} selection
 * @returns {PageReading}
 */
export function readSelection(selection) {
  const page = selection.anchorNode?.ownerDocument ?? document;
  const ranges = selectedRanges(selection, page);
  const reading = read(page.documentElement, (node) => {
    const range = ranges.find((candidate) => candidate.intersectsNode(seenFrom(candidate, node)));
    if (!range) return null;
    const from = node === range.startContainer ? range.startOffset : 0;
    return { node, from, text: node.data.slice(from, node === range.endContainer ? range.endOffset : undefined) };
  });
  for (const block of reading.blocks) block.opens = block.opens.map((element) => SHAPING.exec(element)?.[0] ?? "");
  return { ...reading, title: "" };
}

/**
 * Chromium reports a selection inside a shadow root as an empty one beside its host, unless it is given the root.
 * @param {Selection} selection
 * @param {Document} page
 */
function selectedRanges(selection, page) {
  const ranges = Array.from({ length: selection.rangeCount }, (_, index) => selection.getRangeAt(index));
  if (ranges.some((range) => !range.collapsed) || !("getComposedRanges" in selection)) return ranges;
  /** @type {ShadowRoot[]} */
  const shadowRoots = [];
  for (let next = 0, tree = /** @type {ParentNode | undefined} */ (page); tree; tree = shadowRoots[next++]) {
    for (const element of tree.querySelectorAll("*")) if (element.shadowRoot) shadowRoots.push(element.shadowRoot);
  }
  return selection
    .getComposedRanges({ shadowRoots })
    .map(({ startContainer, startOffset, endContainer, endOffset }) => {
      const range = page.createRange();
      range.setStart(startContainer, startOffset);
      range.setEnd(endContainer, endOffset);
      return range;
    });
}

/** The node, or the shadow host that stands for it in the range's own tree. */
function seenFrom(/** @type {Range} */ range, /** @type {Node} */ node) {
  const own = range.startContainer.getRootNode();
  for (let tree = node.getRootNode(); tree !== own && tree instanceof ShadowRoot; tree = node.getRootNode()) {
    node = tree.host;
  }
  return node;
}
