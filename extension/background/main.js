/** Listeners only: a stopped worker is woken for those added on its first run. */

import { describe } from "../shared/protocol.js";
import { REQUESTS } from "./requests.js";
import { scanSelection, toggle } from "./toolbar.js";

chrome.action.onClicked.addListener(toggle);
chrome.contextMenus.onClicked.addListener((click, tab) => tab && scanSelection(click, tab));

chrome.runtime.onInstalled.addListener(async () => {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: "selection", title: "Check the selected terms", contexts: ["selection"] });
});

chrome.runtime.onMessage.addListener(({ name, details }, sender, reply) => {
  answer(name, /** @type {never} */ (details), sender).then(reply);
  return true;
});

/**
 * @param {keyof typeof REQUESTS} name
 * @param {never} details Typed where they are sent, by `ask`.
 * @param {chrome.runtime.MessageSender} sender
 */
async function answer(name, details, sender) {
  // Chromium stops a worker that has called no extension API for 30 seconds, and a huge page can take longer.
  const stayAwake = setInterval(() => chrome.runtime.getPlatformInfo(), 20_000);
  try {
    return { value: await REQUESTS[name](details, /** @type {import("./tabs.js").Tab} */ (sender.tab), sender) };
  } catch (error) {
    return { failure: describe(error) };
  } finally {
    clearInterval(stayAwake);
  }
}
