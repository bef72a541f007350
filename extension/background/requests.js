/** Every request that a page of ours or a content script can make. Each gets its details, its tab and its sender. */

import { setBadge } from "./badge.js";
import { concerns, diff, explain, health, judge, scan } from "./daemon.js";
import { recallDismissals, rememberDismissal } from "./dismissals.js";
import { readAddress, readLinked } from "./linked.js";
import { openChanges, recollect } from "./memory/checks.js";
import {
  acceptVersion,
  exportRemembered,
  importRemembered,
  listRemembered,
  openImported,
  rememberedVersions,
} from "./memory/keeping.js";
import { removeDocuments } from "./memory/store.js";
import { errandFor, openSource } from "./opening.js";
import { forOurPages } from "./senders.js";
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
  recollect,
  openChanges,
  errandFor: forOurPages(errandFor),
  diff: forOurPages(diff),
  rememberedVersions: forOurPages(rememberedVersions),
  acceptVersion: forOurPages(acceptVersion),
  listRemembered: forOurPages(listRemembered),
  openImported: forOurPages(openImported),
  forgetRemembered: forOurPages(removeDocuments),
  exportRemembered: forOurPages(exportRemembered),
  importRemembered: forOurPages(importRemembered),
  /** @type {(key: string, tab: import("./tabs.js").Tab) => Promise<unknown>} */
  chosenInFrame: (key, tab) => callPage(tab, "select", key),
  openSettings: () => chrome.runtime.openOptionsPage(),
};
