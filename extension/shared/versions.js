/** What is remembered of a document, and the limits on it. */

/** @import {Paragraph} from "../content/paragraphs.js" */

/**
 * @typedef {{title: string, date: string, paragraphs: Paragraph[]}} Version `date` is when it was read, in ISO 8601.
 * @typedef {{address: string, versions: Version[]}} Remembered
 *   A check is compared with the first version. Any others came from an import.
 */

/** Of the database and of an exported file. */
export const FORMAT = 1;
export const LIMITS = { documents: 500, bytes: 20_000_000 };

/** @type {(one: Version, other: Version) => boolean} */
export const haveSameText = (one, other) => textOf(one) === textOf(other);

/** @param {Version} version */
export const textOf = ({ paragraphs }) => paragraphs.map(({ text }) => text).join("\n\n");

/**
 * "3 March", with the year unless it is this one.
 * @param {string} date
 */
export function dayOf(date) {
  const year = new Date(date).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(date).toLocaleDateString("en-GB", { day: "numeric", month: "long", year });
}

/** @param {number} bytes */
export function sizeInWords(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1000)} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}
