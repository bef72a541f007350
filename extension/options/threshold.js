/** The slider, in plain words. */

import { changeSettings } from "../shared/settings.js";
import { find } from "./find.js";

const slider = find("threshold");
/** Until the daemon gives its own. */
let usual = 0.5;
/** @type {number | null} */
let chosen = null;
let unsaved = 0;

/** @param {number} threshold */
function inWords(threshold) {
  if (threshold === 0) return "Warns about every document.";
  if (threshold < usual - 0.2) return "Very cautious: warns about almost any terms.";
  if (threshold < usual) return "Cautious: also warns about fairly ordinary terms.";
  if (threshold === usual) return "The default: warns about one severe clause, or several serious ones.";
  if (threshold <= usual + 0.2) return "Relaxed: lets more pass, and may not warn about a single severe clause.";
  return "Very relaxed: warns only about the harshest terms.";
}

function draw() {
  const threshold = chosen ?? usual;
  const [value, words] = [`${Math.round(threshold * 100)} of 100`, inWords(threshold)];
  slider.valueAsNumber = threshold;
  slider.setAttribute("aria-valuetext", `${value}. ${words}`);
  find("threshold-value").textContent = value;
  find("threshold-words").textContent = words;
  find("reset").disabled = chosen === null;
  find("default-mark").style.setProperty("--default", String(usual));
}

/** @param {number | null} threshold */
async function choose(threshold) {
  chosen = threshold;
  draw();
  // A drag gives a step for every pixel, and each one saved has every open report judged again.
  if (unsaved++) return;
  for (let saved = 0; saved < unsaved;) {
    saved = unsaved;
    await changeSettings(() => ({ threshold: chosen }));
    await new Promise((resolve) => setTimeout(resolve, 80));
  }
  unsaved = 0;
}

/** @param {number | null} threshold As stored. */
export function showThreshold(threshold) {
  if (!unsaved) chosen = threshold;
  draw();
}

/** @param {number} threshold */
export function markDefault(threshold) {
  usual = threshold;
  draw();
}

slider.addEventListener("input", () => choose(slider.valueAsNumber === usual ? null : slider.valueAsNumber));
find("reset").addEventListener("click", () => {
  slider.focus();
  choose(null);
});
