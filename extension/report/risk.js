/** The verdict explained: what each concern added to the risk, against the threshold. */

import { element, fold } from "./elements.js";
import { toneOf } from "./outcome.js";

/** @param {import("./types.js").Judgement} judgement */
export function riskSection({ verdict, risk, threshold, concerns }) {
  if (risk === null) return null;
  // Rounded down, so that a risk just under the threshold never reads as equal to it.
  const total = Math.floor(Math.round(risk * 1e4) / 100);
  const limit = Math.round(threshold * 100);
  const adding = concerns.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);
  const points = wholePoints(
    adding.map(({ share }) => share * 100),
    total,
  );
  const stretches = adding.map((concern) => sized({ class: toneOf(concern) }, concern.share));
  const mark = sized({ class: "limit" }, threshold);
  const rows = adding.map((concern, i) =>
    element(
      "li",
      { class: toneOf(concern) },
      element("span", {}, concern.title),
      element("b", {}, points[i] ? `+${points[i]}` : "<1"),
    ),
  );
  const notes = [
    adding.length ? "A concern counts once, however often it is said." : "Nothing that was found adds to the risk.",
    adding.length > 0 &&
      concerns.some(({ stance }) => stance === "protection") &&
      "Protections are already allowed for.",
    concerns.some(({ override }) => override === "warn") &&
      "A concern that you always want a warning for fills the scale.",
  ];
  const standing = verdict === "warning" ? "reaches" : "is under";
  return fold(
    { key: "risk", class: "group" },
    [element("h2", {}, `How the risk adds up (${total} of 100)`)],
    element(
      "div",
      { class: "card sum" },
      element(
        "div",
        {},
        element("p", {}, `A risk of ${total} ${standing} your warning threshold of ${limit}.`),
        element("div", { class: "scale-bar", "aria-hidden": "true" }, ...stretches, mark),
      ),
      rows.length > 0 && element("ul", {}, ...rows),
      element("p", { class: "method" }, notes.filter(Boolean).join(" ")),
    ),
  );
}

/**
 * Rounds by largest remainder, so that the figures shown add up to the total shown.
 * @param {number[]} exact
 * @param {number} total
 */
function wholePoints(exact, total) {
  const points = exact.map(Math.floor);
  const spare = total - points.reduce((sum, each) => sum + each, 0);
  const byRemainder = [...exact.keys()].sort((a, b) => (exact[b] % 1) - (exact[a] % 1));
  return points.map((whole, i) => whole + Number(byRemainder.indexOf(i) < spare));
}

/**
 * @param {{class: string}} attributes
 * @param {number} share Of the whole scale.
 */
function sized(attributes, share) {
  const part = element("span", attributes);
  part.style.setProperty("--share", String(share));
  return part;
}
