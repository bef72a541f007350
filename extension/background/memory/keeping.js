/** What the user does with remembered terms, from the settings and the page of changes. */

import { Failure } from "../../shared/protocol.js";
import { haveSameText, textOf } from "../../shared/versions.js";
import { openComparison } from "../opening.js";
import { readArchive, writeArchive } from "./archive.js";
import { readDocument, readDocuments, reviseDocuments } from "./store.js";

/** @import {Version} from "../../shared/versions.js" */
/** @import {Tab} from "../tabs.js" */

const FORGOTTEN = "These terms are no longer remembered. Check the page again to remember them.";

/** Newest first, without their text. */
export async function listRemembered() {
  return (await readDocuments())
    .map(({ address, size, versions: [{ title, date }, ...others] }) => ({
      address,
      title,
      date,
      size,
      otherDates: others.map((other) => other.date),
    }))
    .sort((one, other) => other.date.localeCompare(one.date));
}

/** @param {string} address */
export async function rememberedVersions(address) {
  const remembered = await readDocument(address);
  if (!remembered) throw new Failure(FORGOTTEN);
  return remembered.versions;
}

/**
 * @param {{address: string, index: number}} imported `index` is its place in `otherDates`.
 * @param {Tab} tab
 */
export async function openImported({ address, index }, tab) {
  const version = (await rememberedVersions(address))[index + 1];
  await openComparison({ address, version, isImported: true }, tab);
}

/**
 * @param {{address: string, version: Version, replaces: string}} acceptance
 *   `replaces` is the date of the version that the user saw it beside, which is the only one that may be lost.
 * @param {Tab} tab
 */
export async function acceptVersion({ address, version, replaces }, tab) {
  refusePrivate(tab);
  const revise = (/** @type {Version[]} */ [current, ...others]) => {
    if (!current) throw new Failure(FORGOTTEN);
    if (haveSameText(current, version)) return [current, ...others];
    if (current.date !== replaces) {
      throw new Failure("Another version was accepted after this page opened. Reload to compare with that one.");
    }
    return [version, ...others.filter((other) => !haveSameText(other, version))];
  };
  await reviseDocuments([{ address, revise }]);
}

export async function exportRemembered() {
  return writeArchive(await readDocuments());
}

/**
 * What is here stays, and stays what checks are compared with. A different text for an address is kept beside it.
 * @param {string} json
 * @param {Tab} tab
 */
export async function importRemembered(json, tab) {
  refusePrivate(tab);
  const tally = { added: 0, beside: 0, known: 0 };
  const byAddress = Map.groupBy(readArchive(json), ({ address }) => address);
  const revisions = [...byAddress].map(([address, entries]) => ({
    address,
    revise(/** @type {Version[]} */ stored) {
      const all = [...stored, ...entries.flatMap(({ versions }) => versions)];
      const merged = [...Map.groupBy(all, textOf).values()].map(([first]) => first);
      tally[!stored.length ? "added" : merged.length > stored.length ? "beside" : "known"]++;
      return merged;
    },
  }));
  await reviseDocuments(revisions);
  return tally;
}

/** @param {Tab} tab */
function refusePrivate(tab) {
  if (tab?.incognito) throw new Failure("A private window stores nothing. Do this in an ordinary window.");
}
