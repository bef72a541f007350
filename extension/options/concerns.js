/** Risks that the user does not care about, or always wants a warning for. */

import { element, fill, fold } from "../report/elements.js";
import { find } from "../shared/find.js";
import { ask } from "../shared/protocol.js";
import { changeSettings, loadSettings } from "../shared/settings.js";

/** @import {Concern, Override} from "../report/types.js" */

const CHOICES = { "": "As usual", warn: "Always warn me", ignore: "I don't care" };
const GROUPS = { severe: "Severe risks", serious: "Serious risks", minor: "Minor points" };

export async function showConcerns() {
  const [concerns, { overrides }] = await Promise.all([ask("concerns"), loadSettings()]);
  const groups = Object.entries(GROUPS).map(([severity, title]) => {
    const risks = concerns.filter((concern) => concern.stance === "risk" && concern.severity === severity);
    const tally = element("span", { class: "hint" });
    const group = fold(
      { key: severity, class: "group", open: severity === "severe" },
      [title, tally],
      ...risks.map((risk) => row(risk, overrides[risk.id])),
    );
    const count = () => {
      const changed = [...group.querySelectorAll("select")].filter(({ value }) => value).length;
      tally.textContent = changed ? `${changed} of ${risks.length} changed` : String(risks.length);
    };
    group.addEventListener("change", count);
    count();
    return group;
  });
  fill(find("concerns"), ...groups);
}

/**
 * @param {Concern} concern
 * @param {Override | undefined} override
 */
function row({ id, title, explanation }, override) {
  const options = Object.entries(CHOICES).map(([value, label]) =>
    element("option", { value, selected: value === override }, label),
  );
  const select = element("select", { id: `concern-${id}` }, ...options);
  select.addEventListener("change", () => {
    const choice = /** @type {Override | ""} */ (select.value);
    changeSettings(({ overrides }) => {
      const others = Object.fromEntries(Object.entries(overrides).filter(([concern]) => concern !== id));
      return { overrides: choice ? { ...others, [id]: choice } : others };
    });
  });
  const words = element(
    "div",
    {},
    element("label", { for: select.id }, title),
    element("p", { class: "hint" }, explanation),
  );
  return element("div", { class: "setting" }, words, select);
}
