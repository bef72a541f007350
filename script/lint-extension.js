// Runs `web-ext lint`, and fails on any error and on any warning that docs/privacy.md does not explain.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { stdout, stderr } = spawnSync("web-ext lint --source-dir extension --output json --no-config-discovery", {
  encoding: "utf8",
  shell: true,
  env: { ...process.env, NO_UPDATE_NOTIFIER: "1" },
});
if (!stdout) throw new Error(`web-ext gave no report:\n${stderr}`);
const { errors, warnings } = JSON.parse(stdout);
const explanations = readFileSync("docs/privacy.md", "utf8").split("\n");
const isExplained = ({ code, file }) =>
  explanations.some((row) => row.startsWith(`| \`${code}\``) && row.includes(`\`${file}\``));
const faults = [...errors, ...warnings.filter((warning) => !isExplained(warning))];
for (const { code, file, message } of faults) console.error(`${file}: ${code}: ${message}`);
process.exitCode = faults.length ? 1 : 0;
