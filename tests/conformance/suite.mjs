// Runs the official conformance suite and reads its verdicts.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const suite = here("../../node_modules/@modelcontextprotocol/conformance/dist/index.js");

/** Gives the exit status and everything that the suite printed. */
async function runSuite(args) {
  const child = spawn(process.execPath, ["--import", here("older-node.mjs"), suite, ...args]);
  let output = "";
  child.stdout.on("data", (bytes) => (output += bytes));
  child.stderr.on("data", (bytes) => (output += bytes));
  const [status] = await once(child, "close");
  return { status, output };
}

/** Passes if the revision's `scored` scenarios all ran and passed, and so did the `unscored` ones named. */
export async function meetsRequirements(args, revision, { scored, unscored = [] }) {
  const { status, output } = await runSuite([...args, "--requirements", revision]);
  assert.equal(status, 0, output);
  const [summary, notScored] = output.slice(output.lastIndexOf("SUMMARY ===")).split("Not scored for");
  const passed = [...summary.matchAll(/^✓ (\S+): [1-9]/gm)].map(([, name]) => name);
  assert.equal(passed.filter((name) => !notScored.includes(` ${name} (`)).length, scored, summary);
  for (const name of unscored) assert.ok(passed.includes(name), output);
}
