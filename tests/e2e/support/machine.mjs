// A scratch home with hosts' files in it, and a project folder to run weir in.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { environment, scratch, weir } from "./weir.mjs";

/** A command as a host's file spells it. */
export const entry = ([command, ...args], more = {}) => ({ command, args, ...more });

export function machine(files = {}) {
  const home = scratch();
  const path = (name) => join(home, name);
  mkdirSync(path("project"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
  /** It does not block, so that servers inside the test can answer. */
  const run = (args, { env, program = weir } = {}) =>
    new Promise((done) => {
      const options = { cwd: path("project"), env: environment(home, env), maxBuffer: 1 << 28 };
      execFile(program, args, options, (error, stdout, stderr) =>
        done({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      );
    });
  async function json([command, ...args], options) {
    const { status, stdout, stderr } = await run([command, "--json", ...args], options);
    if (status > 1 || !stdout) throw new Error(`weir exited with ${status}: ${stderr}`);
    return { status, ...JSON.parse(stdout) };
  }
  return { home, path, run, json };
}
