/** A comparison of two documents, and a way to save it. */

import { changesView } from "/extension/report/changes.js";
import { button, element } from "/extension/report/elements.js";
import { changesFile } from "./daemon.js";
import { resultHeader, save } from "./result.js";

export class ChangesScreen {
  #life = new AbortController();
  #element;
  #sheet;

  /**
   * @param {import("/extension/report/changes-types.js").Comparison} comparison
   * @param {{beforeName: string, afterName: string}} names
   * @param {() => void} leave
   */
  constructor(comparison, names, leave) {
    const { signal } = this.#life;
    const problem = element("p", { class: "problem", role: "alert" });
    const saving = { name: `changes ${names.afterName}`, what: "comparison", problem, signal };
    const download = () => save(() => changesFile(comparison, signal), saving);
    this.#sheet = element(
      "section",
      { class: "sheet", tabindex: "-1", "aria-label": comparison.summary },
      changesView(comparison, names),
      element("p", { class: "hint" }, "An automatic reading, which can be wrong. Not legal advice."),
    );
    const header = resultHeader(
      comparison.is_translation ? "Original and translation" : "What changed",
      button({ class: "action" }, leave, "Compare others"),
      button({ class: "action primary" }, download, "Save comparison"),
    );
    this.#element = element("main", { id: "result", class: "compared" }, header, problem, this.#sheet);
  }

  /** @param {Element} parent */
  open(parent) {
    parent.append(this.#element);
    this.#sheet.focus({ preventScroll: true });
  }

  end() {
    this.#life.abort();
    this.#element.remove();
  }
}
