/** A form that takes one document or several, and shows the progress of reading them. */

import { button, element, fill, icon, withCommands } from "/extension/report/elements.js";
import { Failure, describe } from "/extension/shared/protocol.js";
import { Refusal } from "./daemon.js";
import { Latest } from "./latest.js";

/** @import {DocumentInput, Given} from "./document-input.js" */

const TOO_OLD = "This browser is too old for Smallprint. Update it, or use `smallprint scan` in a terminal.";

export class DocumentForm {
  element;
  #working = new Latest();
  #progress = element("p", { class: "progress", role: "status" });
  #problem = element("p", { class: "problem", role: "alert" });
  #cancel = button({ class: "link", id: "cancel", hidden: true }, () => this.stop(), "Cancel");
  #submit;
  #task;

  /**
   * @param {object} task
   * @param {string} task.name What a screen reader calls the form.
   * @param {string} task.verb
   * @param {DocumentInput[]} task.inputs
   * @param {(given: Given[]) => string} task.progress
   * @param {() => void} task.begin
   * @param {(given: Given[], signal: AbortSignal) => Promise<void>} task.run
   */
  constructor(task) {
    this.#task = task;
    this.#submit = element("button", { type: "submit", class: "action primary" }, task.verb);
    this.element = element(
      "form",
      { class: "card", novalidate: true, "aria-label": task.name },
      element("div", { class: "inputs" }, ...task.inputs.map((input) => input.element)),
      element(
        "div",
        { class: "submit" },
        task.inputs.length > 1 && this.#problem,
        this.#submit,
        this.#progress,
        this.#cancel,
      ),
    );
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
  }

  async submit() {
    const { inputs, begin, progress, run } = this.#task;
    const signal = this.#working.begin();
    begin();
    fill(this.#problem);
    for (const input of inputs) input.complain("");
    /** @type {Given[]} */
    const given = [];
    try {
      if (!CSS.highlights || !Uint8Array.prototype.toBase64) throw new Failure(TOO_OLD);
      for (const input of inputs) given.push(await input.read());
      signal.throwIfAborted();
      this.#showProgress(progress(given));
      await run(given, signal);
    } catch (error) {
      if (signal.aborted) return;
      const side = error instanceof Refusal && error.side;
      this.#complain(describe(error), inputs[side ? Number(side === "after") : inputs.length > 1 ? given.length : 0]);
    }
    this.#showProgress("");
  }

  stop() {
    this.#working.cancel();
    this.#showProgress("");
    this.focus();
  }

  focus() {
    this.#task.inputs[0].focus();
  }

  /**
   * @param {string} message
   * @param {DocumentInput} [input] None when neither of two documents is at fault.
   */
  #complain(message, input) {
    if (input) input.complain(message);
    else fill(this.#problem, ...withCommands(message));
    (input ?? this.#submit).focus();
  }

  /** @param {string} message */
  #showProgress(message) {
    fill(this.#progress, message && icon("working"), message);
    this.#cancel.hidden = !message;
  }
}
