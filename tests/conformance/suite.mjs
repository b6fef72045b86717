// Runs the official conformance suite and reads its verdicts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const suite = here("../../node_modules/@modelcontextprotocol/conformance/dist/index.js");

/** Gives the exit status and everything that the suite printed. */
export async function runSuite(args) {
  const child = spawn(process.execPath, ["--import", here("older-node.mjs"), suite, ...args]);
  let output = "";
  child.stdout.on("data", (bytes) => (output += bytes));
  child.stderr.on("data", (bytes) => (output += bytes));
  const [status] = await once(child, "close");
  return { status, output };
}
