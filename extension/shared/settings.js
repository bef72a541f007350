/** The user's settings: their defaults, their stored form, and changes to them. */

/**
 * @typedef {object} Settings
 * @property {number} version Of the stored format.
 * @property {number | null} threshold Null follows the daemon's default, which is chosen with its model.
 * @property {number} port
 * @property {boolean} autoBadge content/gate.js reads this and `quietSites` as stored.
 * @property {string[]} quietSites Host names, which include their subdomains.
 * @property {Record<string, import("../report/types.js").Override>} overrides By concern.
 */

/** @type {Readonly<Settings>} */
export const DEFAULTS = { version: 1, threshold: null, port: 7627, autoBadge: true, quietSites: [], overrides: {} };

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
    await chrome.storage.local.set({ settings: { ...current, ...change(current) } });
  });
}

/**
 * Calls back when the settings or the remembered dismissals change.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onStoredChange(listener, signal) {
  chrome.storage.local.onChanged.addListener(listener);
  signal?.addEventListener("abort", () => chrome.storage.local.onChanged.removeListener(listener));
}
