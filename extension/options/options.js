import { find } from "../shared/find.js";
import {
  NEWER_SETTINGS,
  changeSettings,
  isNewer,
  loadSettings,
  onMemoryChange,
  onStoredChange,
} from "../shared/settings.js";
import { showConcerns } from "./concerns.js";
import { watchDaemon } from "./daemon.js";
import { showQuietSites } from "./quiet-sites.js";
import { showRemembered } from "./remembered.js";
import { showThreshold, slider } from "./threshold.js";

async function show() {
  const settings = await loadSettings();
  find("newer").textContent = isNewer(settings) ? NEWER_SETTINGS : "";
  if (isNewer(settings)) return;
  showThreshold(settings.threshold);
  showQuietSites(settings.quietSites);
  find("auto-badge").checked = settings.autoBadge;
  find("remember").checked = settings.remember;

  const { dismissals = [] } = await chrome.storage.local.get("dismissals");
  const { length } = /** @type {string[]} */ (dismissals);
  find("dismissed").textContent = length
    ? `You have dismissed ${length} ${length === 1 ? "finding" : "findings"} as wrong.`
    : "None. A finding that you dismiss as wrong stays dismissed until its words change.";
  find("restore").disabled = length === 0;
}

find("auto-badge").addEventListener("change", () => {
  const autoBadge = find("auto-badge").checked;
  changeSettings(() => ({ autoBadge }));
});
find("remember").addEventListener("change", () => {
  const remember = find("remember").checked;
  changeSettings(() => ({ remember }));
});
find("restore").addEventListener("click", () => chrome.storage.local.remove("dismissals"));

onStoredChange(show);
show();
onMemoryChange(showRemembered);
showRemembered();
watchDaemon(async (health) => {
  slider.markDefault(health.default_threshold);
  await showConcerns();
});
