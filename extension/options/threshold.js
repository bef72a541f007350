/** Keeps the slider and the stored threshold in step. */

import { ThresholdSlider } from "../report/slider.js";
import { find } from "../shared/find.js";
import { changeSettings } from "../shared/settings.js";

export const slider = new ThresholdSlider(save);
/** @type {number | null} */
let chosen = null;
let unsaved = 0;

/** @param {number | null} threshold */
async function save(threshold) {
  chosen = threshold;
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
  if (!unsaved) slider.show(threshold);
}

find("warnings").append(slider.element);
