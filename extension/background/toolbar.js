/** What the toolbar icon and the context menu do. */

import { openViewer } from "./opening.js";
import { callPage } from "./tabs.js";

/** @import {Tab} from "./tabs.js" */

/** @param {chrome.tabs.Tab} clicked */
export async function toggle(clicked) {
  const tab = /** @type {Tab} */ (clicked);
  if (tab.url?.startsWith(chrome.runtime.getURL(""))) return;
  const handled = await callPage(tab, "toggle").catch(() => false);
  if (!handled) await openViewer({ url: tab.url ?? "", pageHost: URL.parse(tab.url ?? "")?.hostname ?? "" }, tab);
}

/**
 * @param {chrome.contextMenus.OnClickData} click
 * @param {chrome.tabs.Tab} clicked
 */
export async function scanSelection({ frameId = 0, selectionText = "", editable }, clicked) {
  // In Chromium's PDF viewer the click comes with no tab of its own.
  const [active] =
    clicked.id !== undefined && clicked.id >= 0
      ? [clicked]
      : await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  const tab = /** @type {Tab} */ (active);
  const text = editable ? null : selectionText;
  const handled = await callPage(tab, "scanSelection", { frameId, text }).catch(() => false);
  if (!handled && text) await openViewer({ text }, tab);
}
