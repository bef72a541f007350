/** A verdict bar and its panel. Whoever shows them decides where they stand and what choosing a quote does. */

import { button, element, fill, icon, withCommands } from "./elements.js";
import { findingsTab } from "./findings.js";
import { hasLabel, labelTab, openLabelAt } from "./label.js";
import { HEADLINES, explain, problemOf, statementOf, statusOf, whatWasRead } from "./outcome.js";
import { statementPanel } from "./statement.js";
import { topicsTab } from "./topics.js";

/** @import {Citation, Explanation, Finding, Outcome, Source} from "./types.js" */

/**
 * @typedef {object} Actions A control whose action is left out is not shown.
 * @property {(citation: Citation) => void} choose
 * @property {(citation: Citation<Finding>, isWrong: boolean) => void} [dismiss]
 * @property {(quote: string, label: string, leadIn: string) => Promise<Explanation>} [explain]
 *   The label is a concern's id or a practice's name. The message of a failure is shown.
 * @property {(source: Source) => void} [open]
 * @property {() => void} [retry]
 * @property {() => void} [settings]
 * @property {() => void} [close]
 */

const TABS = { Findings: findingsTab, "Privacy label": labelTab, "All clauses": topicsTab };

export class ReportView {
  bar = element("div", { class: "bar", role: "region", tabindex: "-1", "aria-label": "Smallprint verdict" });
  panel = element("aside", { class: "panel", id: "panel", "aria-label": "Smallprint findings", hidden: true });
  element = element("div", { class: "report", lang: "en", dir: "ltr" }, this.bar, this.panel);

  #status = element("div", { class: "status", role: "status" });
  #controls = element("div", { class: "controls" });
  #tabs = element("div", { class: "tabs" });
  #content = element("div", { class: "content" });
  #notice = element("div", { class: "notice" });
  /** @type {keyof typeof TABS} */
  #tab = "Findings";
  #wantsPanel = false;
  /** @type {Outcome | null} */
  #outcome = null;
  #chosen = "";
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = { ...actions, dismiss: actions.dismiss && this.#withUndo(actions.dismiss) };
    const footer = element("p", { class: "footer" }, "An automatic reading, which can be wrong. Not legal advice.");
    this.bar.append(this.#status, this.#controls);
    this.panel.append(this.#tabs, this.#content, this.#notice, footer);
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      // Otherwise the same key would also close the page's dialog that we are shown in.
      event.preventDefault();
      event.stopPropagation();
      if (this.panel.hidden) return actions.close?.();
      this.setPanel(false);
      this.#find("details")?.focus();
    });
  }

  /** @param {Outcome | null} outcome Null while the documents are being read. */
  show(outcome) {
    this.#outcome = outcome;
    const status = statusOf(outcome);
    const problem = outcome && statementOf(outcome)?.report.statement.problems[0];
    this.bar.dataset.status = status;
    fill(
      this.#status,
      element("strong", { class: "headline" }, icon(status), HEADLINES[status]),
      outcome &&
        element(
          "div",
          { class: "lines" },
          element("p", { class: "why" }, ...withCommands(explain(outcome))),
          problem && element("p", { class: "unread" }, ...withCommands(problem)),
          !problem && element("p", { class: "read", title: whatWasRead(outcome) }, whatWasRead(outcome)),
        ),
    );
    this.#draw();
  }

  /** @param {boolean} open */
  setPanel(open) {
    this.#wantsPanel = open;
    this.#draw();
  }

  /** @param {HTMLElement} note Stands in the bar, after the verdict. */
  remark(note) {
    this.#status.after(note);
  }

  focus() {
    this.bar.focus({ preventScroll: true });
  }

  /**
   * Marks a quote as the chosen one.
   * @param {string} key
   */
  mark(key) {
    this.#find(this.#chosen)?.removeAttribute("aria-current");
    this.#chosen = key;
    this.#find(key)?.setAttribute("aria-current", "true");
  }

  /**
   * Opens the panel at a quote.
   * @param {string} key
   */
  select(key) {
    this.#tab = this.#outcome && openLabelAt(this.#outcome, key) ? "Privacy label" : "Findings";
    this.setPanel(true);
    this.mark(key);
    const quote = this.#find(key);
    for (let fold = quote?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
    quote?.closest(".row, .drawer")?.scrollIntoView({ block: "nearest" });
    quote?.focus();
  }

  /** @param {string} key */
  #find(key) {
    return /** @type {HTMLElement | null} */ (this.element.querySelector(`[data-key="${CSS.escape(key)}"]`));
  }

  /** Redraws the controls and the panel, keeping the focus and what was unfolded. */
  #draw() {
    const focused = this.element.querySelector(":focus")?.getAttribute("data-key");
    const folds = new Map([...this.#content.querySelectorAll("details")].map((fold) => [fold.dataset.key, fold.open]));
    const outcome = this.#outcome;
    const statement = outcome && statementOf(outcome);
    const hasPanel = Boolean(
      statement ||
      outcome?.sources.some((source) => source.url || !problemOf(source) || source.report?.findings.length),
    );
    this.panel.hidden = !(hasPanel && this.#wantsPanel);
    this.#drawControls(hasPanel);
    if (outcome && !this.panel.hidden) {
      this.#drawTabs(outcome);
      fill(
        this.#content,
        ...(statement ? statementPanel(statement, this.#actions) : TABS[this.#tab](outcome, this.#actions)),
      );
      for (const fold of this.#content.querySelectorAll("details"))
        fold.open = folds.get(fold.dataset.key) ?? fold.open;
      this.mark(this.#chosen);
    }
    if (focused) (this.#find(focused) ?? this.bar).focus({ preventScroll: true });
  }

  /** @param {boolean} hasPanel */
  #drawControls(hasPanel) {
    const { retry, settings, close } = this.#actions;
    const open = !this.panel.hidden;
    const toggle = { class: "action", "data-key": "details", "aria-expanded": String(open), "aria-controls": "panel" };
    const named = (/** @type {string} */ name) => ({
      class: "plain",
      "data-key": name,
      "aria-label": name,
      title: name,
    });
    const statement = this.#outcome && statementOf(this.#outcome)?.report.statement;
    const failed = statement ? statement.problems.length > 0 : statusOf(this.#outcome) === "cannot_tell";
    fill(
      this.#controls,
      hasPanel && button(toggle, () => this.setPanel(!open), "Details", icon("chevron")),
      failed && retry && button({ class: "action", "data-key": "retry" }, retry, "Try again"),
      settings && button(named("Smallprint settings"), settings, icon("settings")),
      close && button(named("Close Smallprint"), close, icon("close")),
    );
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
        this.#draw();
        this.#content.scrollTop = 0;
      };
      return button({ "data-key": name, "aria-pressed": String(name === this.#tab) }, choose, name);
    };
    fill(this.#tabs, ...(names.length > 1 ? names.map(tab) : []));
  }

  /**
   * A dismissed quote leaves its row, so the focus goes to a way back.
   * @param {NonNullable<Actions["dismiss"]>} dismiss
   */
  #withUndo(dismiss) {
    /** @type {typeof dismiss} */
    const change = (citation, isWrong) => {
      const [done, label] = isWrong ? ["Dismissed", "Undo"] : ["Restored", "Dismiss again"];
      const undo = button(
        { class: "link", "data-key": "undo", "aria-describedby": "done" },
        () => change(citation, !isWrong),
        label,
      );
      fill(this.#notice, element("span", { id: "done" }, `${done}: ${citation.passage.title}`), undo);
      undo.focus();
      dismiss(citation, isWrong);
    };
    return change;
  }
}
