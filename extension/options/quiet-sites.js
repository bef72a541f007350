/** The sites that get no automatic badge. */

import { button, element, fill } from "../report/elements.js";
import { find } from "../shared/find.js";
import { changeSettings } from "../shared/settings.js";

const field = find("quiet-site");

/** @param {string[]} sites */
export function showQuietSites(sites) {
  const remove = (/** @type {string} */ site) => {
    field.focus();
    changeSettings(({ quietSites }) => ({ quietSites: quietSites.filter((other) => other !== site) }));
  };
  const row = (/** @type {string} */ site) =>
    element(
      "li",
      {},
      site,
      button({ class: "link", "aria-label": `Remove ${site}` }, () => remove(site), "Remove"),
    );
  fill(find("quiet-sites"), ...sites.map(row));
}

find("quiet-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = field.value.trim().replace(/^(https?:\/\/)?(\*\.|www\.)?/i, "");
  const site = URL.parse(`http://${typed}`)?.hostname ?? "";
  const isValid = /^[\w.:[\]-]+$/.test(site);
  find("quiet-error").textContent = isValid ? "" : "Enter a site's name, such as example.com.";
  if (!isValid) return;
  field.value = "";
  changeSettings(({ quietSites }) => ({ quietSites: [...new Set([...quietSites, site])].sort() }));
});
