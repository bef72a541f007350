/** What a report and a comparison have in common: the bar above them, and saving as a file. */

import { element, fill, withCommands } from "/extension/report/elements.js";
import { describe } from "/extension/shared/protocol.js";

/**
 * @param {string} title
 * @param {import("/extension/report/elements.js").Child[]} actions
 */
export function resultHeader(title, ...actions) {
  const logo = element("img", { src: "/extension/icons/icon.svg", alt: "Smallprint" });
  return element("header", {}, logo, element("h1", { title }, title), ...actions);
}

/**
 * @param {() => Promise<Blob>} make
 * @param {{name: string, what: string, problem: Element, signal: AbortSignal}} options The signal ends with the screen.
 */
export async function save(make, { name, what, problem, signal }) {
  fill(problem);
  try {
    const href = URL.createObjectURL(await make());
    signal.addEventListener("abort", () => URL.revokeObjectURL(href));
    element("a", { href, download: fileName(name) }).click();
  } catch (error) {
    if (!signal.aborted) fill(problem, ...withCommands(`The ${what} was not saved. ${describe(error)}`));
  }
}

/** @param {string} name */
function fileName(name) {
  const words = name.replace(/\.(pdf|x?html?|md|txt)$/i, "").match(/[\p{L}\p{N}]{1,20}/gu) ?? [];
  return `${["smallprint", ...words.slice(0, 8)].join("-").toLowerCase()}.html`;
}
