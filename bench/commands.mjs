// node bench/commands.mjs
// Whole runs of the commands that need no network, in milliseconds, beside a program that only starts.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { environment, median, rounded, scratch, serve, server, timed, weir } from "./support/harness.mjs";
import { shapes } from "./support/shapes.mjs";

const env = environment();

/** @type {(command: string[], rounds: number) => Promise<number>} */
async function time([program, ...args], rounds) {
  const samples = [];
  while (samples.length < rounds) {
    samples.push((await timed(() => execFileSync(program, args, { env, stdio: "ignore" }))).ms);
  }
  return rounded(median(samples));
}

/** @type {Record<string, (file: string) => string[]>} */
const commands = {
  cat: (file) => ["cat", file],
  count: (file) => [weir, "count", file],
  shape: (file) => [weir, "shape", file],
  "shape --sql": (file) => [weir, "shape", file, "--sql", shapes["wide records"].query.sql],
  "shape --grep": (file) => [weir, "shape", file, "--grep", "proxy cache"],
  call: () => [weir, "call", "get", '{"name":"records"}', "--", ...server],
  "audit --call": () => [weir, "audit", "--call", 'get {"name":"records"}', "--", ...server],
};

/** @type {Record<string, Record<string, number>>} */
const table = Object.fromEntries(Object.keys(commands).map((name) => [name, {}]));
for (const [size, bytes] of Object.entries({ "20 KB": 2e4, "432 KB": 432e3, "50 MB": 5e7 })) {
  const text = shapes["wide records"].make(bytes);
  const file = join(scratch(), "records.json");
  writeFileSync(file, text);
  serve("records", text);
  for (const [name, command] of Object.entries(commands)) {
    table[name][size] = await time(command(file), bytes > 1e6 ? 3 : 15);
  }
}
console.table(table);
