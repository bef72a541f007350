/** What a checked page may ask about its own address. It learns a date and a count, and never any remembered text. */

import { documentAddress } from "../../shared/address.js";
import { Failure, describe } from "../../shared/protocol.js";
import { NEWER_SETTINGS, isNewer, loadSettings } from "../../shared/settings.js";
import { haveSameText } from "../../shared/versions.js";
import { diff } from "../daemon.js";
import { openComparison } from "../opening.js";
import { isOurPage } from "../senders.js";
import { Full, readDocument, reviseDocuments } from "./store.js";

/** @import {Version} from "../../shared/versions.js" */
/** @import {Tab} from "../tabs.js" */

/**
 * @typedef {{url: string, version: Version}} Check
 * @typedef {{state: "remembered" | "same" | "cosmetic", since: string}
 *   | {state: "changed", since: string, summary: string, isWorse: boolean}
 *   | {state: "uncompared", since: string, problem: string}
 *   | {state: "full" | "failed", since?: undefined, problem: string}} Recollection
 *   `since` is the date of the remembered version.
 */

/**
 * The browser says who is asking. Only the viewer, which fetched the document itself, may name an address.
 * @param {string} url
 * @param {chrome.runtime.MessageSender} sender
 */
function addressFor(url, sender) {
  const address = documentAddress(url);
  if (!address || isOurPage(sender)) return address;
  const isOwn = sender.frameId === 0 && URL.parse(sender.url ?? "")?.origin === new URL(address).origin;
  if (isOwn && address === documentAddress(sender.tab?.url ?? "")) return address;
  throw new Failure("The page changed its address while it was read. Check it again.");
}

/**
 * Remembers a document that is new, and compares one that is not. The remembered text is never replaced here, even
 * after a cosmetic change, so that small steps cannot add up unseen.
 * @param {Check & {known?: Recollection}} check With `known`, brings that answer up to date and stores nothing.
 * @param {Tab} tab
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<Recollection | null>} Null where nothing is remembered.
 */
export async function recollect({ url, version, known }, tab, sender) {
  // Not even compared: the page would learn what was checked in an ordinary window.
  if (tab.incognito) return null;
  const settings = await loadSettings();
  if (!settings.remember) return null;
  if (isNewer(settings)) throw new Failure(NEWER_SETTINGS);
  const address = addressFor(url, sender);
  if (!address) return null;

  let [before] = (await readDocument(address))?.versions ?? [];
  if (known && known.since === before?.date) return known;
  if (known && !before) return null;
  // Another tab may have stored it since it was looked for.
  const revise = (/** @type {Version[]} */ stored) => {
    before = stored[0] ?? version;
    return stored.length ? stored : [version];
  };
  try {
    if (!before) await reviseDocuments([{ address, revise }]);
  } catch (error) {
    if (error instanceof Full) return { state: "full", problem: error.message };
    throw error;
  }
  const isNew = !known && before.date === version.date && haveSameText(before, version);
  return isNew ? { state: "remembered", since: before.date } : compare(before, version);
}

/**
 * @param {Version} before
 * @param {Version} after
 * @returns {Promise<Recollection>}
 */
async function compare(before, after) {
  const since = before.date;
  if (haveSameText(before, after)) return { state: "same", since };
  try {
    const { material, summary, changes } = await diff({ before, after });
    if (!material) return { state: "cosmetic", since };
    return { state: "changed", since, summary, isWorse: changes.some(({ effect }) => effect === "worse") };
  } catch (error) {
    return { state: "uncompared", since, problem: describe(error) };
  }
}

/**
 * @param {Check} check
 * @param {Tab} tab
 * @param {chrome.runtime.MessageSender} sender
 */
export async function openChanges({ url, version }, tab, sender) {
  const address = addressFor(url, sender);
  if (address && !tab.incognito) await openComparison({ address, version }, tab);
}
