/** Moves between the two forms and their results. The browser's Back and Forward do the same. */

import { ChangesScreen } from "./changes-screen.js";
import { diff, scan } from "./daemon.js";
import { DocumentForm } from "./document-form.js";
import { DocumentInput } from "./document-input.js";
import { ReportScreen } from "./report-screen.js";

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [start, place] = ["#start", "#form"].map(find);
const leave = () => history.back();
/** Makes the last result, for Forward. @type {(() => ReportScreen | ChangesScreen) | null} */
let last = null;
/** @type {ReportScreen | ChangesScreen | null} */
let screen = null;

const single = new DocumentInput("The document", { onFile: () => checking.submit() });
/** @type {DocumentForm} */
const checking = new DocumentForm({
  name: "Check a document",
  verb: "Check",
  inputs: [single],
  progress: ([{ input, name }]) => `${"url" in input ? "Fetching and reading" : "Reading"} ${name}…`,
  begin: () => present(null),
  async run([given], signal) {
    const report = await scan(given.input, signal);
    present(() => new ReportScreen(given, report, { leave, retry: () => checking.submit() }));
  },
});

const comparing = new DocumentForm({
  name: "Compare two versions",
  verb: "Compare",
  inputs: [
    new DocumentInput("Before", { caption: "the older version, or the original" }),
    new DocumentInput("After", { caption: "the newer version, or the translation" }),
  ],
  progress: () => "Comparing…",
  begin: () => present(null),
  async run([before, after], signal) {
    const comparison = await diff(before.input, after.input, signal);
    present(() => new ChangesScreen(comparison, { beforeName: before.name, afterName: after.name }, leave));
  },
});

const isComparing = () => location.hash === "#compare";
const currentForm = () => (isComparing() ? comparing : checking);

/** @param {(() => ReportScreen | ChangesScreen) | null} result */
function present(result) {
  last = result;
  if (result && !history.state) history.pushState("result", "");
  draw();
}

function draw() {
  const wasShown = Boolean(screen);
  const form = currentForm();
  const mode = isComparing() ? "compare" : "check";
  start.dataset.mode = mode;
  for (const link of start.querySelectorAll("nav a")) link.ariaCurrent = link.id === `to-${mode}` ? "page" : null;
  if (!form.element.isConnected) place.replaceChildren(form.element);
  screen?.end();
  screen = history.state && last ? last() : null;
  start.hidden = Boolean(screen);
  if (screen || wasShown) scrollTo(0, 0);
  if (screen) screen.open(document.body);
  else if (wasShown) form.focus();
}

addEventListener("popstate", () => {
  checking.stop();
  comparing.stop();
  if (!currentForm().element.isConnected) last = null;
  draw();
  if (!screen) currentForm().focus();
});
// With two documents, a file must be dropped on the one that it is.
single.acceptDrops(document.body, () => !isComparing());
draw();
currentForm().focus();
