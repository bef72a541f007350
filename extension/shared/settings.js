/** The user's settings: their defaults, their stored form, and changes to them. */

import { Failure } from "./protocol.js";

/**
 * @typedef {object} Settings
 * @property {number} version Of the stored format.
 * @property {number | null} threshold Null follows the daemon's default, which is chosen with its model.
 * @property {number} port
 * @property {boolean} autoBadge content/gate.js reads this and `quietSites` as stored.
 * @property {string[]} quietSites Host names, which include their subdomains.
 * @property {Record<string, import("../report/types.js").Override>} overrides By concern.
 * @property {boolean} remember Whether checked terms are remembered and compared.
 */

/** @type {Readonly<Settings>} */
export const DEFAULTS = {
  version: 1,
  threshold: null,
  port: 7627,
  autoBadge: true,
  quietSites: [],
  overrides: {},
  remember: true,
};

export const NEWER_SETTINGS =
  "A newer Smallprint saved the settings. They are left untouched: update the extension to change them.";

/** @param {Settings} settings */
export const isNewer = ({ version }) => version > DEFAULTS.version;

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  const { settings } = await chrome.storage.local.get("settings");
  return { ...DEFAULTS, .../** @type {Partial<Settings> | undefined} */ (settings) };
}

/** @param {(current: Settings) => Partial<Settings>} change */
export function changeSettings(change) {
  // The lock keeps quick changes, such as a dragged slider's, from undoing each other.
  return navigator.locks.request("settings", async () => {
    const current = await loadSettings();
    if (isNewer(current)) throw new Failure(NEWER_SETTINGS);
    await chrome.storage.local.set({ settings: { ...current, ...change(current) } });
  });
}

/**
 * Calls back when the settings or the remembered dismissals change.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onStoredChange(listener, signal) {
  onChangeOf(["settings", "dismissals"], listener, signal);
}

/**
 * Calls back when terms are remembered, accepted or forgotten.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onMemoryChange(listener, signal) {
  onChangeOf(["memoryRevision"], listener, signal);
}

/** @type {(keys: string[], listener: () => void, signal?: AbortSignal) => void} */
function onChangeOf(keys, listener, signal) {
  const filter = (/** @type {object} */ changes) => keys.some((key) => key in changes) && listener();
  chrome.storage.local.onChanged.addListener(filter);
  signal?.addEventListener("abort", () => chrome.storage.local.onChanged.removeListener(filter));
}
