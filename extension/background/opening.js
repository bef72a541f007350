/** Opens a document in a tab of its own, at a clause or beside its remembered version. */

import { callPage } from "./tabs.js";

/** @import {Tab} from "./tabs.js" */

/**
 * @typedef {{quote: string, concern?: string, practice?: string}} Target The clause to scroll to.
 * @typedef {({url: string, pageHost: string} | {text: string}) & {name?: string, target?: Target, isPrivate?: boolean}} Errand
 * @typedef {{address: string, version: import("../shared/versions.js").Version, isImported?: boolean}} Pairing
 *   A version to show beside the one that is remembered for the address.
 */

const LOAD_PATIENCE_MS = 8000;

/**
 * A page of ours collects its errand from here rather than from its address, which would go into the history.
 * @type {Map<string, Errand | Pairing>}
 */
const errands = new Map();

/**
 * @param {string} url
 * @param {Tab} opener
 */
async function openBeside(url, { id, windowId, index }) {
  return /** @type {Tab} */ (await chrome.tabs.create({ url, windowId, openerTabId: id, index: index + 1 }));
}

/** @type {(errand: Errand, opener: Tab) => Promise<void>} */
export const openViewer = (errand, opener) =>
  openOurPage("viewer/viewer.html", { ...errand, isPrivate: opener.incognito }, opener);

/** @type {(pairing: Pairing, opener: Tab) => Promise<void>} */
export const openComparison = (pairing, opener) => openOurPage("changes/changes.html", pairing, opener);

/**
 * @param {string} path
 * @param {Errand | Pairing} errand
 * @param {Tab} opener
 */
async function openOurPage(path, errand, opener) {
  const ticket = crypto.randomUUID();
  errands.set(ticket, errand);
  const url = chrome.runtime.getURL(`${path}#${ticket}`);
  // Chromium opens an extension's page in an ordinary window, which cannot have a private opener.
  await (opener.incognito ? chrome.tabs.create({ url }) : openBeside(url, opener));
}

/** @param {string} ticket */
export function errandFor(ticket) {
  const errand = errands.get(ticket) ?? null;
  errands.delete(ticket);
  return errand;
}

/**
 * @param {{name: string, url: string, isFile?: boolean, target?: Target}} source
 * @param {Tab} opener
 */
export async function openSource({ name, url, isFile, target }, opener) {
  if (isFile && target) return openViewer({ name, url, target, pageHost: new URL(opener.url ?? url).hostname }, opener);
  if (!/^https?:/.test(url)) return;
  const tab = await openBeside(url, opener);
  await loaded(tab);
  // The user may have closed it, or it may be an error page.
  await callPage(tab, "openAt", target).catch(() => {});
}

/** @param {Tab} tab */
async function loaded({ id }) {
  const { promise, resolve } = Promise.withResolvers();
  const check = async () => {
    const tab = await chrome.tabs.get(id).catch(() => null);
    // Firefox calls a new tab complete while it still shows about:blank.
    if (!tab || (tab.status === "complete" && tab.url?.startsWith("http"))) resolve(null);
  };
  const timer = setTimeout(resolve, LOAD_PATIENCE_MS);
  chrome.tabs.onUpdated.addListener(check);
  await Promise.all([check(), promise]);
  chrome.tabs.onUpdated.removeListener(check);
  clearTimeout(timer);
}
