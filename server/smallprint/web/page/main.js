/** Moves between the form and a report. The browser's Back and Forward do the same. */

import { fill, icon } from "/extension/report/elements.js";
import { Failure, describe } from "/extension/shared/protocol.js";
import { scan } from "./daemon.js";
import { DocumentInput } from "./document-input.js";
import { Latest } from "./latest.js";
import { ReportScreen } from "./report-screen.js";

const TOO_OLD = "This browser is too old for Smallprint. Update it, or use `smallprint scan` in a terminal.";

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [start, form, progress, cancel] = ["#start", "form", ".progress", "#cancel"].map(find);
const input = new DocumentInput("The document", check);
const scanning = new Latest();
/** The last report, for Forward. @type {ConstructorParameters<typeof ReportScreen> | null} */
let last = null;
/** @type {ReportScreen | null} */
let screen = null;

async function check() {
  const signal = scanning.begin();
  last = null;
  draw();
  input.complain("");
  try {
    if (!CSS.highlights || !Uint8Array.prototype.toBase64) throw new Failure(TOO_OLD);
    const given = await input.read();
    signal.throwIfAborted();
    showProgress(`${"url" in given.input ? "Fetching and reading" : "Reading"} ${given.name}…`);
    last = [given, await scan(given.input, signal), { leave: () => history.back(), retry: check }];
    if (!history.state) history.pushState("report", "");
    draw();
  } catch (error) {
    if (signal.aborted) return;
    input.complain(describe(error));
    input.focus();
  }
  showProgress("");
}

/** @param {string} message */
function showProgress(message) {
  fill(progress, message && icon("working"), message);
  cancel.hidden = !message;
}

function draw() {
  const wasShown = Boolean(screen);
  screen?.end();
  screen = history.state && last ? new ReportScreen(...last) : null;
  start.hidden = Boolean(screen);
  if (screen || wasShown) scrollTo(0, 0);
  if (screen) screen.open(document.body);
  else if (wasShown) input.focus();
}

function stop() {
  scanning.cancel();
  showProgress("");
  input.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
cancel.addEventListener("click", stop);
addEventListener("popstate", () => {
  stop();
  draw();
});
input.acceptDrops(document.body);
form.prepend(input.element);
form.hidden = false;
input.focus();
