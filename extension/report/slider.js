/** The warning threshold's slider, in plain words. */

import { button, element } from "./elements.js";

export class ThresholdSlider {
  element;
  #input = element("input", { id: "threshold", type: "range", min: "0", max: "1", step: "0.01" });
  #value = element("span", { class: "hint", id: "threshold-value" });
  #words = element("p", { id: "threshold-words" });
  #defaultMark = element("span", { id: "default-mark" }, "Default");
  #reset;
  /** Until the daemon gives its own. */
  #usual = 0.5;
  /** @type {number | null} */
  #chosen = null;

  /** @param {(threshold: number | null) => void} onChoose Null stands for the default. */
  constructor(onChoose) {
    const choose = (/** @type {number} */ threshold) => {
      this.show(threshold === this.#usual ? null : threshold);
      onChoose(this.#chosen);
    };
    const reset = () => {
      this.#input.focus();
      choose(this.#usual);
    };
    this.#input.addEventListener("input", () => choose(this.#input.valueAsNumber));
    this.#reset = button({ class: "link", id: "reset" }, reset, "Back to the default");
    const scale = [element("span", {}, "Warn more often"), this.#defaultMark, element("span", {}, "Warn less often")];
    this.element = element(
      "div",
      { class: "setting threshold-slider" },
      element("p", {}, element("label", { for: "threshold" }, "Warning threshold"), " ", this.#value),
      this.#reset,
      element(
        "div",
        { class: "slider" },
        this.#input,
        element("div", { class: "scale", "aria-hidden": "true" }, ...scale),
      ),
      this.#words,
    );
    this.show(null);
  }

  /** @param {number | null} chosen */
  show(chosen) {
    this.#chosen = chosen;
    const threshold = chosen ?? this.#usual;
    const [value, words] = [`${Math.round(threshold * 100)} of 100`, inWords(threshold, this.#usual)];
    this.#input.valueAsNumber = threshold;
    this.#input.setAttribute("aria-valuetext", `${value}. ${words}`);
    this.#value.textContent = value;
    this.#words.textContent = words;
    this.#reset.disabled = chosen === null;
    this.#defaultMark.style.setProperty("--default", String(this.#usual));
  }

  /** @param {number} threshold */
  markDefault(threshold) {
    this.#usual = threshold;
    this.show(this.#chosen);
  }
}

/**
 * @param {number} threshold
 * @param {number} usual
 */
function inWords(threshold, usual) {
  if (threshold === 0) return "Warns about every document.";
  if (threshold < usual - 0.2) return "Very cautious: warns about almost any terms.";
  if (threshold < usual) return "Cautious: also warns about fairly ordinary terms.";
  if (threshold === usual) return "The default: warns about one severe clause, or several serious ones.";
  if (threshold <= usual + 0.2) return "Relaxed: lets more pass, and may not warn about a single severe clause.";
  return "Very relaxed: warns only about the harshest terms.";
}
