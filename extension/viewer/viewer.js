/** The report on something that cannot be highlighted in its own tab: a PDF, or a file that the user chooses. */

import { localPainter } from "../content/painter.js";
import { Review } from "../content/review.js";
import { showText } from "../report/text.js";
import { find } from "../shared/find.js";
import { MAX_BYTES, TOO_LARGE } from "../shared/limits.js";
import { Failure, ask } from "../shared/protocol.js";

/** @import {Errand} from "../background/opening.js" */
/** @import {Report} from "../report/types.js" */

const [article, chooser, picker] = ["text", "choose", "file"].map(find);

/** An errand is handed over once, so the tab keeps it for a reload. @type {Errand | null} */
const errand = history.state ?? (await ask("errandFor", location.hash.slice(1)));
// A reload loses a private errand, but in Firefox the window is still a private one.
const isPrivate = Boolean(errand?.isPrivate) || chrome.extension.inIncognitoContext;
if (!isPrivate) history.replaceState(errand, "");
const url = errand && "url" in errand ? URL.parse(errand.url) : null;
/** @type {Review | undefined} */
let review;

/**
 * @param {string} name
 * @param {string} address
 * @param {() => Promise<Report>} scan
 */
async function present(name, address, scan) {
  find("name").textContent = name;
  find("address").textContent = address;
  // The title goes into the history of the ordinary window that this page opens in.
  if (!isPrivate) document.title = `${name} – Smallprint`;
  const read = async () => {
    article.hidden = chooser.hidden = true;
    const report = await scan().finally(() => (chooser.hidden = false));
    const painter = localPainter(showText(article, report.text), (key) => review?.select(key), article);
    article.hidden = !report.text;
    chooser.hidden = report.statement ? !report.statement.problems.length : report.verdict !== "cannot_tell";
    // A document that was opened at a finding came from a sign-up page's links, and not from a click on it.
    const checked = address && !errand?.target ? { url: address, title: name } : undefined;
    return { sources: [{ name, report, painter }], checked };
  };
  review?.end();
  review = new Review({ read, site: url?.hostname ?? "", isPrivate });
  review.show(true);
  await review.start();
}

async function scanErrand() {
  if (!errand) throw new Failure("This report is no longer open. Go back to the document and click the icon again.");
  if ("text" in errand) return ask("scan", { text: errand.text, clauses: true });
  if (url?.protocol.startsWith("http")) return ask("readAddress", errand);
  throw new Failure(
    url?.protocol === "file:"
      ? "The browser does not let Smallprint open files by itself. Choose the file below."
      : "The browser does not let extensions read that tab. Open a terms or privacy page and click the icon there, or choose a file below.",
  );
}

picker.addEventListener("change", () => {
  const file = picker.files?.[0];
  if (!file) return;
  present(file.name, "", async () => {
    if (file.size > MAX_BYTES) throw new Failure(TOO_LARGE);
    return ask("scan", { file: new Uint8Array(await file.arrayBuffer()).toBase64(), name: file.name, clauses: true });
  });
});

const isDocument = url && /^(https?|file):$/.test(url.protocol);
const fileName = isDocument && new URLSearchParams(`name=${url.pathname.split("/").pop()}`).get("name");
const untitled = errand && "text" in errand ? "Your selection" : "Smallprint";
await present(errand?.name ?? (fileName || untitled), isDocument ? url.href : "", scanErrand);
if (errand?.target) review?.goTo(errand.target);
