/** The file that remembered terms are exported to and imported from. */

import { documentAddress } from "../../shared/address.js";
import { Failure } from "../../shared/protocol.js";
import { FORMAT, textOf } from "../../shared/versions.js";

/** @import {Remembered, Version} from "../../shared/versions.js" */

const KIND = "smallprint-remembered-terms";

const isText = (/** @type {unknown} */ value) => typeof value === "string";
const isCount = (/** @type {unknown} */ value) => Number.isSafeInteger(value) && Number(value) >= 0;
/** @type {Map<string, (value: unknown) => boolean>} */
const PARAGRAPH_FIELDS = new Map(
  Object.entries({
    text: isText,
    tag: isText,
    list_depth: isCount,
    column: isCount,
    shared: isCount,
    bold: (/** @type {unknown} */ value) => typeof value === "boolean",
    opens: (/** @type {unknown} */ value) => Array.isArray(value) && value.every(isText),
  }),
);

/** @param {Remembered[]} remembered */
export function writeArchive(remembered) {
  const documents = remembered.map(({ address, versions }) => ({ address, versions }));
  return JSON.stringify({ kind: KIND, version: FORMAT, documents });
}

/**
 * @param {string} json
 * @returns {Remembered[]}
 */
export function readArchive(json) {
  const archive = parse(json);
  if (archive?.kind !== KIND) throw new Failure("The file is not an export of Smallprint's remembered terms.");
  if (archive.version > FORMAT) {
    throw new Failure(`The file is in format ${archive.version}, from a newer Smallprint. Update the extension.`);
  }
  if (archive.version !== FORMAT) throw new Failure("The file does not say which format it is in.");
  if (!Array.isArray(archive.documents)) throw new Failure("The file has no list of documents.");
  return archive.documents.map(readDocument);
}

/** @param {string} json */
function parse(json) {
  if (!json.trim()) throw new Failure("The file is empty.");
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Failure(`The file is not valid JSON (${/** @type {SyntaxError} */ (error).message}).`);
  }
}

/**
 * @param {Partial<Remembered> | null} entry
 * @param {number} index
 * @returns {Remembered}
 */
function readDocument(entry, index) {
  const fault = (/** @type {string} */ what) => new Failure(`Document ${index + 1} in the file has ${what}.`);
  const address = typeof entry?.address === "string" && documentAddress(entry.address);
  if (!address) throw fault("no http or https address");
  if (!Array.isArray(entry.versions) || !entry.versions.length) throw fault("no versions");
  return { address, versions: entry.versions.map((version) => readVersion(version, fault)) };
}

/**
 * @param {Partial<Version> | null} entry
 * @param {(what: string) => Failure} fault
 * @returns {Version}
 */
function readVersion(entry, fault) {
  const { title, date, paragraphs } = entry ?? {};
  if (typeof title !== "string") throw fault("no title");
  if (typeof date !== "string" || !/^\d{4}-\d\d-\d\d/.test(date) || isNaN(Date.parse(date))) {
    throw fault("a date that is not like 2026-03-03");
  }
  if (!Array.isArray(paragraphs)) throw fault("no text");
  for (const paragraph of paragraphs) {
    if (typeof paragraph?.text !== "string") throw fault("a paragraph without text");
    const wrong = Object.entries(paragraph).find(([name, value]) => !PARAGRAPH_FIELDS.get(name)?.(value));
    if (wrong) throw fault(`a paragraph whose “${wrong[0].slice(0, 40)}” is not valid`);
  }
  const version = { title, date: new Date(date).toISOString(), paragraphs };
  if (!textOf(version).trim()) throw fault("no text");
  return version;
}
