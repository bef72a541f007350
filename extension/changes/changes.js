/** A remembered document beside another version of it. Only accepting replaces what is remembered. */

import { changesView } from "../report/changes.js";
import { fill, withCommands } from "../report/elements.js";
import { find } from "../shared/find.js";
import { Failure, ask, describe } from "../shared/protocol.js";
import { dayOf, haveSameText } from "../shared/versions.js";

/** Handed over once, so the tab keeps it for a reload. @type {import("../background/opening.js").Pairing | null} */
const pairing = history.state ?? (await ask("errandFor", location.hash.slice(1)));
if (!chrome.extension.inIncognitoContext) history.replaceState(pairing, "");
let replaces = "";

/** @type {(state: string, problem?: string) => void} */
function say(state, problem = "") {
  fill(find("state"), state);
  fill(find("problem"), ...withCommands(problem));
}

async function compare() {
  if (!pairing) throw new Failure("This comparison is no longer open. Go back to the terms and click the icon again.");
  const { address, version } = pairing;
  find("address").textContent = address;
  const [remembered] = await ask("rememberedVersions", address);
  const title = version.title || remembered.title || new URL(address).hostname;
  find("title").textContent = `What changed in ${title}`;
  if (haveSameText(remembered, version)) return say("This version is the remembered one.");

  // An imported version may be the older of the two, and a page that was just read is the newer whatever the clock says.
  const isOlder = pairing.isImported && version.date < remembered.date;
  const [before, after] = isOlder ? [version, remembered] : [remembered, version];
  const comparison = await ask("diff", { before, after });
  const names = [
    `Remembered ${dayOf(remembered.date)}`,
    `${pairing.isImported ? "Imported, from" : "Checked"} ${dayOf(version.date)}`,
  ];
  const [beforeName, afterName] = isOlder ? names.reverse() : names;
  fill(find("comparison"), changesView(comparison, { beforeName, afterName }));
  replaces = remembered.date;
  find("accept").hidden = Boolean(isOlder);
  const kept = `Smallprint remembers the version of ${dayOf(remembered.date)}.`;
  say(isOlder ? kept : `${kept} Accepting only replaces that copy. It agrees to nothing, and the site is not told.`);
}

async function start() {
  find("retry").hidden = true;
  say("Comparing…");
  await compare().catch((error) => {
    say("", `The versions could not be compared. ${describe(error)}`);
    find("retry").hidden = !pairing;
  });
}

find("retry").addEventListener("click", () => {
  find("state").focus();
  start();
});
find("accept").addEventListener("click", async () => {
  if (!pairing) return;
  try {
    await ask("acceptVersion", { address: pairing.address, version: pairing.version, replaces });
    say("✓ Accepted. Later checks are compared with the new version.");
    find("state").focus();
    find("accept").hidden = true;
  } catch (error) {
    say("", `The new version was not accepted. ${describe(error)}`);
  }
});
start();
