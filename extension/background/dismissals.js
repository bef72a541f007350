/** Findings that the user called wrong, remembered until the clause's words change. */

import { digest } from "./digest.js";

/** @typedef {{site: string, concern: string, lead_in: string, quote: string}} Claim */

const MOST_KEPT = 2000;

/** @param {Claim} claim */
function keyOf({ site, concern, lead_in, quote }) {
  // A fetched document and the same one in a tab can differ in their spaces.
  return digest(site, concern, `${lead_in}${quote}`.replace(/\s+/g, ""));
}

async function stored() {
  const { dismissals = [] } = await chrome.storage.local.get("dismissals");
  return new Set(/** @type {string[]} */ (dismissals));
}

/**
 * @param {Claim[]} claims
 * @returns {Promise<boolean[]>}
 */
export async function recallDismissals(claims) {
  const keys = await stored();
  return Promise.all(claims.map(async (claim) => keys.size > 0 && keys.has(await keyOf(claim))));
}

/**
 * @param {{claim: Claim, isWrong: boolean}} dismissal
 * @param {import("./tabs.js").Tab} tab
 */
export async function rememberDismissal({ claim, isWrong }, tab) {
  if (tab.incognito) return;
  await navigator.locks.request("dismissals", async () => {
    const [keys, key] = await Promise.all([stored(), keyOf(claim)]);
    keys.delete(key);
    if (isWrong) keys.add(key);
    await chrome.storage.local.set({ dismissals: [...keys].slice(-MOST_KEPT) });
  });
}
