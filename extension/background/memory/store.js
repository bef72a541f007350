/**
 * The database of remembered documents. Unlike `storage.local`, content scripts cannot read it, a write is not
 * broadcast to every tab, and a transaction is whole or undone, whenever the worker is stopped.
 */

import { Failure } from "../../shared/protocol.js";
import { FORMAT, LIMITS, sizeInWords } from "../../shared/versions.js";

/** @import {Remembered, Version} from "../../shared/versions.js" */
/** @typedef {Remembered & {size: number}} Row */

const DATABASE = "remembered-terms";
/** Both by address. Sizes stand apart so that they can be added up without reading every text. */
const TABLES = ["documents", "sizes"];

export class Full extends Failure {}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} error */
function explained(error) {
  if (!(error instanceof DOMException)) return error;
  if (error.name === "QuotaExceededError") return new Full("The browser has no room left on this disk.");
  return new Failure(
    error.name === "VersionError"
      ? "A newer Smallprint saved the remembered terms. They are left untouched: update the extension to use them."
      : `The browser could not use its storage (${error.message}).`,
  );
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore, sizes: IDBObjectStore) => Promise<T>} work May await only these, or the transaction ends early.
 */
async function transact(mode, work) {
  const opening = indexedDB.open(DATABASE, FORMAT);
  opening.onupgradeneeded = () => TABLES.forEach((name) => opening.result.createObjectStore(name));
  const database = await resultOf(opening).catch((error) => Promise.reject(explained(error)));
  const transaction = database.transaction(TABLES, mode, { durability: "strict" });
  // It closes when the transaction ends.
  database.close();
  return /** @type {Promise<T>} */ (
    new Promise((resolve, reject) => {
      const [table, sizes] = TABLES.map((name) => transaction.objectStore(name));
      const result = work(table, sizes);
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(explained(transaction.error));
      result.catch((error) => {
        reject(explained(error));
        if (!transaction.error) transaction.abort();
      });
    })
  );
}

/** Open banners and settings follow this mark. */
const announce = () => chrome.storage.local.set({ memoryRevision: crypto.randomUUID() });

/** @type {(address: string) => Promise<Row | undefined>} */
export const readDocument = (address) => transact("readonly", (table) => resultOf(table.get(address)));

/** @type {() => Promise<Row[]>} */
export const readDocuments = () => transact("readonly", (table) => resultOf(table.getAll()));

/**
 * Revises every document or none. Nothing is ever dropped to make room.
 * @param {{address: string, revise: (stored: Version[]) => Version[]}[]} revisions One for each address.
 */
export async function reviseDocuments(revisions) {
  await transact("readwrite", async (table, sizes) => {
    const stored = await Promise.all(revisions.map(({ address }) => resultOf(table.get(address))));
    for (const [index, { address, revise }] of revisions.entries()) {
      const versions = revise(stored[index]?.versions ?? []);
      const size = new TextEncoder().encode(JSON.stringify({ address, versions })).length;
      table.put({ address, versions, size }, address);
      sizes.put(size, address);
    }
    const all = await resultOf(sizes.getAll());
    const [documents, bytes] = [all.length, all.reduce((sum, size) => sum + size, 0)];
    if (documents <= LIMITS.documents && bytes <= LIMITS.bytes) return;
    const limit = documents > LIMITS.documents ? `${LIMITS.documents} documents` : sizeInWords(LIMITS.bytes);
    throw new Full(`Smallprint's memory is full: it holds at most ${limit}. Forget some terms in the settings.`);
  });
  await announce();
}

/** @param {string | null} address Null for all of them. */
export async function removeDocuments(address) {
  await transact("readwrite", async (...tables) => {
    for (const table of tables) {
      if (address === null) table.clear();
      else table.delete(address);
    }
  });
  await announce();
}
