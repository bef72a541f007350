/** Tells the extension's own pages from its scripts inside web pages. */

import { Failure } from "../shared/protocol.js";

/** @import {Tab} from "./tabs.js" */

/** @param {chrome.runtime.MessageSender} sender */
export function isOurPage({ url }) {
  return Boolean(url?.startsWith(chrome.runtime.getURL("")));
}

/**
 * @template Details, Answer
 * @param {(details: Details, tab: Tab) => Answer} request
 * @returns {(details: Details, tab: Tab, sender: chrome.runtime.MessageSender) => Answer}
 */
export function forOurPages(request) {
  return (details, tab, sender) => {
    if (!isOurPage(sender)) throw new Failure("Only Smallprint's own pages can ask for that.");
    return request(details, tab);
  };
}
