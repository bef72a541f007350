/** Joins the text of a page and its frames into one scan, and hands each frame its share of the highlights. */

import { ask } from "../shared/protocol.js";
import * as here from "./frame.js";

/** @import {Passage} from "../report/types.js" */
/** @import {PageSource, Painter} from "./review.js" */
/** @typedef {here.FrameText & {frameId: number}} Frame */

const UNREAD_FRAME =
  "Part of this page is in a frame that Smallprint could not read. If the terms are in it, open that frame in its own tab.";
const TYPED_TEXT = "Smallprint never reads what is typed into a field. Select terms in the page itself.";

/**
 * @template {keyof typeof here} Name
 * @param {number} frameId
 * @param {Name} name
 * @param {Parameters<(typeof here)[Name]>[0]} [argument]
 * @returns {Promise<Awaited<ReturnType<(typeof here)[Name]>>>}
 */
async function inFrame(frameId, name, argument) {
  const result = frameId ? ask("callFrame", { frameId, name, argument }) : here[name](/** @type {never} */ (argument));
  return /** @type {Awaited<ReturnType<(typeof here)[Name]>>} */ (await result);
}

/** @returns {Promise<PageSource[]>} */
export async function scanPage() {
  const top = { frameId: 0, ...(await here.read()) };
  const answers = top.children.length ? await ask("readFrames") : [];
  const waiting = Map.groupBy(
    answers.filter(({ isEmptyShell }) => !isEmptyShell),
    ({ path }) => path,
  );
  const frames = [top];
  /** @type {string | undefined} */
  let unread;
  for (const { children } of frames) {
    for (const { path, isSizeable } of children) {
      const frame = waiting.get(path)?.shift();
      if (frame) frames.push(frame);
      else if (isSizeable) unread = UNREAD_FRAME;
    }
  }
  return scanFrames("This page", frames, unread);
}

/**
 * @param {{frameId: number, text: string | null}} selection `text` is null inside a field that can be typed in.
 * @returns {Promise<PageSource[]>}
 */
export async function scanSelected({ frameId, text }) {
  const name = "Your selection";
  if (text === null) return [{ name, problem: TYPED_TEXT }];
  const frame = await inFrame(frameId, "readSelected").catch(() => null);
  if (frame?.blocks.length) return scanFrames(name, [{ ...frame, frameId }]);
  // A read-only <textarea>, or a frame that we cannot enter: there is text, but nothing to paint.
  return [{ name, report: await ask("scan", { text }), isConfidential: frameId !== 0 }];
}

/**
 * @param {string} name
 * @param {Frame[]} frames
 * @param {string} [unread]
 * @returns {Promise<PageSource[]>}
 */
async function scanFrames(name, frames, unread) {
  const input = { blocks: frames.flatMap(({ blocks }) => blocks), title: frames[0].title, unread };
  const report = await ask("scan", input);
  const withClauses = () => ask("scan", { ...input, clauses: true });
  let next = 0;
  const parts = frames.map((frame) => {
    const first = next;
    next += frame.blocks.length;
    const placesOf = (/** @type {Passage} */ { places }) =>
      places.map((place) => ({ ...place, block: place.block - first })).filter(({ block }) => block in frame.blocks);
    return { ...frame, placesOf };
  });
  const painted = parts.filter((part) => !part.frameId || part.blocks.length);
  // A frame that has gone since it was read has nothing left to paint.
  const ignore = () => {};
  /** @type {Painter} */
  const painter = {
    paint(marks) {
      for (const { frameId, placesOf } of painted) {
        inFrame(
          frameId,
          "paint",
          marks.map((mark) => ({ ...mark, at: placesOf(mark.at) })),
        ).catch(ignore);
      }
    },
    reveal(passage) {
      const part = painted.find(({ placesOf }) => placesOf(passage).length);
      if (part?.frameId) here.revealFrame(part.path);
      if (part) inFrame(part.frameId, "reveal", part.placesOf(passage)).catch(ignore);
    },
    clear() {
      for (const { frameId } of painted) inFrame(frameId, "clear").catch(ignore);
    },
  };
  const isConfidential = painted.some((part) => part.frameId && part.origin !== origin);
  return [{ name, report, withClauses, painter, isConfidential, blocks: input.blocks }];
}
