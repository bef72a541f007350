/** The daemon's port and live status. */

import { element, fill, withCommands } from "../report/elements.js";
import { find } from "../shared/find.js";
import { ask, describe } from "../shared/protocol.js";
import { changeSettings, loadSettings } from "../shared/settings.js";

const POLL_MS = 2000;
const SITES = { origins: chrome.runtime.getManifest().host_permissions };

/** @param {(health: import("../background/daemon.js").Health) => Promise<void>} onConnect */
export async function watchDaemon(onConnect) {
  let shown = "";
  let turn = 0;
  const check = async () => {
    const mine = ++turn;
    find("access").hidden = await chrome.permissions.contains(SITES);
    const health = await ask("health").catch(describe);
    const isDown = typeof health === "string";
    const detail = isDown ? health : `Version ${health.version}, model ${health.model}`;
    // Redrawing the same words would have a screen reader repeat them.
    if (mine !== turn || detail === shown) return;
    shown = detail;
    const state = element("strong", { class: isDown ? "" : "running" }, isDown ? "✕ Not connected" : "✓ Connected");
    fill(find("status"), state, element("span", { class: "hint" }, ...withCommands(detail)));
    if (!isDown) await onConnect(health).catch(() => (shown = ""));
  };

  const field = find("port");
  field.valueAsNumber = (await loadSettings()).port;
  field.addEventListener("change", async () => {
    const [port, isValid] = [field.valueAsNumber, field.validity.valid];
    find("port-error").textContent = isValid ? "" : "A port is a whole number from 1 to 65535.";
    if (isValid) await changeSettings(() => ({ port })).then(check);
  });
  find("grant").addEventListener("click", () => chrome.permissions.request(SITES).then(check));

  const poll = async () => {
    if (!document.hidden) await check();
    setTimeout(poll, POLL_MS);
  };
  poll();
}
