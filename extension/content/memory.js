/** The banner's word on whether a document has changed since it was remembered. */

import { button, element, fill, withCommands } from "../report/elements.js";
import { ask, describe } from "../shared/protocol.js";
import { onMemoryChange } from "../shared/settings.js";
import { dayOf } from "../shared/versions.js";
import { paragraphsOf } from "./paragraphs.js";

/** @import {Check, Recollection} from "../background/memory/checks.js" */

const LONGEST_TITLE = 200;

/**
 * Only what was read in full: a bot wall or half a page must not become what the terms are compared with.
 * @param {import("./review.js").Reading} reading
 * @returns {Check | null}
 */
export function checkOf({ checked, sources: [{ report, blocks = [] }] }) {
  if (!checked || !report || report.verdict === "cannot_tell" || !["terms", "privacy"].includes(report.kind))
    return null;
  const title = checked.title.slice(0, LONGEST_TITLE).toWellFormed();
  const paragraphs = paragraphsOf(report.text, blocks);
  return { url: checked.url, version: { title, date: new Date().toISOString(), paragraphs } };
}

/** @param {Recollection} found */
function wordsFor(found) {
  switch (found.state) {
    case "remembered":
      return "Remembered for next time";
    case "same":
      return `Unchanged since ${dayOf(found.since)}`;
    case "cosmetic":
      return `No change in meaning found since ${dayOf(found.since)}`;
    case "changed":
      return `Changed since ${dayOf(found.since)}: ${found.summary.replace(/^./, (first) => first.toLowerCase())}`;
    case "uncompared":
      return `The text has changed since ${dayOf(found.since)}, but could not be compared. ${found.problem}`;
    case "full":
      return `These terms were not remembered. ${found.problem}`;
    case "failed":
      return `Could not check for changes. ${found.problem}`;
  }
}

export class MemoryNote {
  #words = element("p", { role: "status" });
  element = element("div", { class: "memory" }, this.#words);
  /** What the user should not miss, for the toolbar, where a page cannot hide it. */
  alert = "";

  /** @type {Recollection | null} */
  #found = null;
  /** Looks follow one another, so that a late answer cannot replace a newer one. */
  #looking = Promise.resolve();
  #check;
  #onAlert;
  #signal;

  /**
   * @param {Check} check
   * @param {() => void} onAlert
   * @param {AbortSignal} signal Takes it away.
   */
  constructor(check, onAlert, signal) {
    this.#check = check;
    this.#onAlert = onAlert;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.element.remove());
    onMemoryChange(() => (this.#looking = this.#looking.then(() => this.#refresh())), signal);
    this.#start();
  }

  #start() {
    fill(this.element, this.#words);
    fill(this.#words, "Checking for changes…");
    this.element.dataset.tone = "quiet";
    this.#looking = this.#looking.then(() => this.#look());
  }

  async #refresh() {
    if (this.#found && this.#found.state !== "failed") await this.#look(this.#found);
  }

  /** @param {Recollection} [known] */
  async #look(known) {
    const found = await ask("recollect", { ...this.#check, known }).catch(failed);
    if (!known || found?.since !== known.since || found?.state !== known.state) this.#show(found);
  }

  /** @param {Recollection | null} found */
  #show(found) {
    if (this.#signal.aborted) return;
    this.#found = found;
    const words = found ? wordsFor(found) : "";
    const isQuiet = !found || !("summary" in found || "problem" in found);
    this.element.hidden = !found;
    this.element.dataset.tone = isQuiet ? "quiet" : "isWorse" in found && found.isWorse ? "worse" : "notable";
    fill(this.#words, ...withCommands(words));
    this.element.querySelector("button")?.remove();
    const control = found && this.#controlFor(found);
    if (control) this.element.append(control);
    const [was, now] = [this.alert, (this.alert = isQuiet ? "" : words)];
    if (was !== now) this.#onAlert();
  }

  /** @param {Recollection} found */
  #controlFor({ state }) {
    const open = () => ask("openChanges", this.#check).catch((error) => this.#show(failed(error)));
    if (state === "changed") return button({ class: "action" }, open, "See the changes");
    if (state === "cosmetic") return button({ class: "link" }, open, "Compare");
    if (state === "remembered" || state === "same") return null;
    return button({ class: "action" }, () => this.#start(), "Check again");
  }
}

/** @type {(error: unknown) => Recollection} */
const failed = (error) => ({ state: "failed", problem: describe(error) });
