/** The list of remembered terms, and forgetting, exporting and importing them. */

import { button, element, fill } from "../report/elements.js";
import { find } from "../shared/find.js";
import { Failure, ask, describe } from "../shared/protocol.js";
import { LIMITS, dayOf, sizeInWords } from "../shared/versions.js";

/** @typedef {Awaited<ReturnType<typeof import("../background/memory/keeping.js").listRemembered>>[number]} Entry */

/** Twice what an export can be, which leaves room for another encoding or for indentation. */
const LARGEST_FILE = 2 * LIMITS.bytes + 1e6;
const NEARLY_FULL = 0.95;

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("forget-dialog"));
const documents = (/** @type {number} */ count) => `${count} ${count === 1 ? "document" : "documents"}`;

export async function showRemembered() {
  const entries = await ask("listRemembered").catch(describe);
  const listed = typeof entries === "string" ? [] : entries;
  find("memory-usage").textContent = typeof entries === "string" ? entries : usageOf(entries);
  find("export").hidden = find("forget-all").hidden = find("remembered").hidden = !listed.length;
  find("import").hidden = typeof entries === "string";
  fill(find("remembered"), ...listed.map(row));
}

/** @param {Entry[]} entries */
function usageOf(entries) {
  if (!entries.length) return "Nothing is remembered yet.";
  const bytes = entries.reduce((sum, { size }) => sum + size, 0);
  const share = Math.max(entries.length / LIMITS.documents, bytes / LIMITS.bytes);
  const usage = `${entries.length} of ${documents(LIMITS.documents)}, ${sizeInWords(bytes)} of ${sizeInWords(LIMITS.bytes)}.`;
  return share < NEARLY_FULL ? usage : `${usage} ${share < 1 ? "Nearly full" : "Full"}: forget some to make room.`;
}

/** @param {Entry} entry */
function row({ address, title, date, size, otherDates }) {
  const name = title || new URL(address).hostname;
  const forget = async () => {
    await ask("forgetRemembered", address);
    find("memory-done").focus({ preventScroll: true });
    return `Forgot ${name}.`;
  };
  const imported = (/** @type {string} */ other, /** @type {number} */ index) =>
    button(
      { class: "link" },
      () => attempt("It could not be opened.", () => ask("openImported", { address, index })),
      `Compare with the imported version of ${dayOf(other)}`,
    );
  return element(
    "li",
    { class: "setting" },
    element(
      "div",
      {},
      element("a", { href: address, target: "_blank", rel: "noreferrer" }, name),
      element("p", { class: "hint" }, address),
      element("p", { class: "hint" }, `Remembered ${dayOf(date)} · ${sizeInWords(size)}`),
      ...otherDates.map(imported),
    ),
    button(
      { class: "link", "aria-label": `Forget ${name} at ${address}` },
      () => attempt("Nothing was forgotten.", forget),
      "Forget",
    ),
  );
}

/**
 * @param {string} otherwise What to say before the cause of a failure.
 * @param {() => Promise<string | void>} work Says what it did.
 */
async function attempt(otherwise, work) {
  find("memory-done").textContent = find("memory-error").textContent = "";
  try {
    find("memory-done").textContent = (await work()) ?? "";
  } catch (error) {
    find("memory-error").textContent = `${otherwise} ${describe(error)}`;
  }
}

async function exportAll() {
  const href = URL.createObjectURL(new Blob([await ask("exportRemembered")], { type: "application/json" }));
  element("a", { href, download: `smallprint-terms-${new Date().toLocaleDateString("sv")}.json` }).click();
}

/** @param {File} file */
async function importFile(file) {
  if (file.size > LARGEST_FILE) throw new Failure(`The file is larger than ${sizeInWords(LARGEST_FILE)}.`);
  // Unlike `file.text()`, this follows a byte-order mark.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  if (reader.error) throw new Failure(`The file could not be read (${reader.error.message}).`);
  const { added, beside, known } = await ask("importRemembered", String(reader.result));
  return [
    `Added ${documents(added)}.`,
    beside && `Kept both versions of ${documents(beside)}; checks still use the one that was here.`,
    known && `Already had ${documents(known)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

find("export").addEventListener("click", () => attempt("Nothing was exported.", exportAll));
find("import").addEventListener("click", () => find("import-file").click());
find("import-file").addEventListener("change", async () => {
  const file = find("import-file").files?.[0];
  // Or choosing the same file again would be no change.
  find("import-file").value = "";
  if (file) await attempt("Nothing was imported.", () => importFile(file));
});
find("forget-all").addEventListener("click", () => dialog.showModal());
find("forget-confirm").addEventListener("click", () =>
  attempt("Nothing was forgotten.", async () => {
    await ask("forgetRemembered", null);
    find("memory-done").focus();
    return "Forgot all remembered terms.";
  }),
);
