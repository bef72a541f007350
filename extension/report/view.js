/** A verdict bar and its panel. Whoever shows them decides where they stand and what choosing a quote does. */

import { button, element, fill, icon, withCommands } from "./elements.js";
import { HEADLINES, explain, problemOf, statementOf, statusOf, whatWasRead } from "./outcome.js";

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

/** @type {typeof import("./panel.js").Panel | undefined} */
let Panel;

/** Every module loaded delays the highlights, so the panel's are left until there is a use for them. */
export async function loadPanel() {
  return (Panel ??= (await import("./panel.js")).Panel);
}

export class ReportView {
  bar = element("div", { class: "bar", role: "region", tabindex: "-1", "aria-label": "Smallprint verdict" });
  panel = element("aside", { class: "panel", id: "panel", "aria-label": "Smallprint findings", hidden: true });
  element = element("div", { class: "report", lang: "en", dir: "ltr" }, this.bar, this.panel);

  #status = element("div", { class: "status", role: "status" });
  #controls = element("div", { class: "controls" });
  #notice = element("div", { class: "notice" });
  /** @type {import("./panel.js").Panel | undefined} */
  #inside;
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
    this.panel.append(this.#notice, footer);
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
  async select(key) {
    if (!Panel) await loadPanel();
    if (this.#outcome) this.#furnish()?.turnTo(this.#outcome, key);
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

  /** What the panel holds, once its code has arrived. */
  #furnish() {
    if (Panel && !this.#inside) {
      this.#inside = new Panel(this.#actions, () => this.#draw());
      this.panel.prepend(this.#inside.tabs, this.#inside.content);
    }
    return this.#inside;
  }

  /** Redraws the controls and the panel, keeping the focus. */
  #draw() {
    const focused = this.element.querySelector(":focus")?.getAttribute("data-key");
    const outcome = this.#outcome;
    const hasDetails =
      outcome &&
      (statementOf(outcome) ||
        outcome.sources.some((source) => source.url || !problemOf(source) || source.report?.findings.length));
    if (!Panel && (hasDetails || this.#wantsPanel)) loadPanel().then(() => this.#draw());
    const hasPanel = Boolean(this.#furnish() && hasDetails);
    this.panel.hidden = !(hasPanel && this.#wantsPanel);
    this.#drawControls(hasPanel);
    if (outcome && !this.panel.hidden) {
      this.#inside?.draw(outcome);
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
    const failed = statement ? !statement.options.length : statusOf(this.#outcome) === "cannot_tell";
    fill(
      this.#controls,
      hasPanel && button(toggle, () => this.setPanel(!open), "Details", icon("chevron")),
      failed && retry && button({ class: "action", "data-key": "retry" }, retry, "Try again"),
      settings && button(named("Smallprint settings"), settings, icon("settings")),
      close && button(named("Close Smallprint"), close, icon("close")),
    );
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
