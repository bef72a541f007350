/** The verdict on the toolbar icon, which is the one place that a page cannot tamper with. */

import { HEADLINES } from "../report/outcome.js";
import { pageOf } from "../shared/address.js";

const BADGES = {
  working: { text: "…", color: "#565e6e" },
  good_to_go: { text: "✓", color: "#14703f" },
  warning: { text: "!", color: "#c0261f" },
  cannot_tell: { text: "?", color: "#565e6e" },
  statement: { text: "?", color: "#565e6e" },
};

/**
 * @param {{status: import("../report/types.js").Status | null, detail?: string, page?: string}} badge
 *   A null status clears it. `page` is the page that the status is about.
 * @param {import("./tabs.js").Tab} tab
 */
export async function setBadge({ status, detail = "", page }, { id: tabId }) {
  // The browser clears a tab's badge when it navigates, but a message from the old page can arrive after that.
  const { url } = await chrome.tabs.get(tabId);
  if (status && url && pageOf(url) !== page) return;
  const title = status
    ? `Smallprint: ${HEADLINES[status]}\n${detail.replaceAll("`", "")}`.trim()
    : (chrome.runtime.getManifest().action?.default_title ?? "");
  await Promise.all([
    chrome.action.setTitle({ tabId, title }),
    status && chrome.action.setBadgeBackgroundColor({ tabId, color: BADGES[status].color }),
    chrome.action.setBadgeTextColor({ tabId, color: "#ffffff" }),
    chrome.action.setBadgeText({ tabId, text: status ? BADGES[status].text : "" }),
  ]);
}
