/** Reports on linked documents, in memory only. The key holds the text, so a changed document is never a hit. */

/** @typedef {{key: string, size: number, expires: number}} Entry */

export const LIMITS = { bytes: 4_000_000, entries: 50, lifeMs: 24 * 60 * 60 * 1000 };

async function entries() {
  const { cacheIndex = [] } = await chrome.storage.session.get("cacheIndex");
  return /** @type {Entry[]} */ (cacheIndex);
}

/**
 * @param {string} key
 * @returns {Promise<import("../report/types.js").Report | null>}
 */
export async function recall(key, now = Date.now()) {
  if (!(await entries()).some((entry) => entry.key === key && entry.expires > now)) return null;
  const { [key]: json = "null" } = await chrome.storage.session.get(key);
  return JSON.parse(/** @type {string} */ (json));
}

/**
 * @param {string} key
 * @param {import("../report/types.js").Report} report
 */
export async function keep(key, report, now = Date.now()) {
  const json = JSON.stringify(report);
  const { size } = new Blob([json]);
  if (report.verdict === "cannot_tell" || size > LIMITS.bytes) return;
  await navigator.locks.request("cache", async () => {
    const older = (await entries()).filter((entry) => entry.key !== key);
    let total = size;
    const kept = older.filter(
      (entry, i) => entry.expires > now && i < LIMITS.entries - 1 && (total += entry.size) <= LIMITS.bytes,
    );
    await chrome.storage.session.remove(older.filter((entry) => !kept.includes(entry)).map((entry) => entry.key));
    await chrome.storage.session.set({
      [key]: json,
      cacheIndex: [{ key, size, expires: now + LIMITS.lifeMs }, ...kept],
    });
  });
}
