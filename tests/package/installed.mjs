// Installs the build into a scratch prefix.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { scratch, weir } from "../e2e/support/weir.mjs";

export const build = dirname(weir);

/** The output of a command that must succeed. */
export function run(command, args, options = {}) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { encoding: "utf8", ...options });
  assert.equal(status, 0, `${command}: ${error ?? ""}${stdout}${stderr}`);
  return stdout;
}

export function install(component) {
  const prefix = scratch();
  run("cmake", ["--install", build, "--prefix", prefix, "--component", component]);
  return prefix;
}
