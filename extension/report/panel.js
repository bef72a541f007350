/** What the panel holds: a statement's answer, or tabs for the findings, the privacy label and the clauses. */

import { button, element, fill } from "./elements.js";
import { findingsTab } from "./findings.js";
import { hasLabel, labelTab, openLabelAt } from "./label.js";
import { statementOf } from "./outcome.js";
import { statementPanel } from "./statement.js";
import { topicsTab } from "./topics.js";

/** @import {Outcome} from "./types.js" */

const TABS = { Findings: findingsTab, "Privacy label": labelTab, "All clauses": topicsTab };

export class Panel {
  tabs = element("div", { class: "tabs" });
  content = element("div", { class: "content" });

  /** @type {keyof typeof TABS} */
  #tab = "Findings";
  #actions;
  #redraw;

  /**
   * @param {import("./view.js").Actions} actions
   * @param {() => void} redraw Called when another tab is chosen.
   */
  constructor(actions, redraw) {
    this.#actions = actions;
    this.#redraw = redraw;
  }

  /**
   * Has the next drawing show the tab that holds a quote.
   * @param {Outcome} outcome
   * @param {string} key
   */
  turnTo(outcome, key) {
    this.#tab = openLabelAt(outcome, key) ? "Privacy label" : "Findings";
  }

  /** @param {Outcome} outcome What was unfolded stays so. */
  draw(outcome) {
    const folds = new Map([...this.content.querySelectorAll("details")].map((fold) => [fold.dataset.key, fold.open]));
    const statement = statementOf(outcome);
    this.#drawTabs(outcome);
    fill(
      this.content,
      ...(statement ? statementPanel(statement, this.#actions) : TABS[this.#tab](outcome, this.#actions)),
    );
    for (const fold of this.content.querySelectorAll("details")) fold.open = folds.get(fold.dataset.key) ?? fold.open;
  }

  /** @param {Outcome} outcome */
  #drawTabs(outcome) {
    const offered = {
      Findings: true,
      "Privacy label": hasLabel(outcome),
      "All clauses": outcome.sources.some(({ report }) => report && report.verdict !== "cannot_tell"),
    };
    const names = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS)).filter((name) => offered[name]);
    if (!offered[this.#tab]) this.#tab = "Findings";
    const tab = (/** @type {keyof typeof TABS} */ name) => {
      const choose = () => {
        this.#tab = name;
        this.#redraw();
        this.content.scrollTop = 0;
      };
      return button({ "data-key": name, "aria-pressed": String(name === this.#tab) }, choose, name);
    };
    fill(this.tabs, ...(names.length > 1 ? names.map(tab) : []));
  }
}
