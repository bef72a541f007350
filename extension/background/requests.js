/** Every request that a page of ours or a content script can make. Each gets its details and the tab that asked. */

import { setBadge } from "./badge.js";
import { concerns, explain, health, judge, scan } from "./daemon.js";
import { recallDismissals, rememberDismissal } from "./dismissals.js";
import { readAddress, readLinked } from "./linked.js";
import { errandFor, openSource } from "./opening.js";
import { callFrame, callPage, readFrames } from "./tabs.js";

export const REQUESTS = {
  health,
  concerns,
  scan,
  judge,
  explain,
  readLinked,
  readAddress,
  readFrames,
  callFrame,
  setBadge,
  recallDismissals,
  rememberDismissal,
  openSource,
  errandFor,
  /** @type {(key: string, tab: import("./tabs.js").Tab) => Promise<unknown>} */
  chosenInFrame: (key, tab) => callPage(tab, "select", key),
  openSettings: () => chrome.runtime.openOptionsPage(),
};
