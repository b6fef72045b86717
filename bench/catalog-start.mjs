// The time from starting weir to its tools/list reply, with 20 servers and a warm cache.
//
//   node bench/catalog-start.mjs [FOLDER]
//
// FOLDER holds saved tools/list results, one for each server; without it, 500 tools are generated.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const weir = process.env.WEIR ?? "build/weir";
const server = fileURLToPath(new URL("../tests/e2e/support/mock-server.mjs", import.meta.url));
const runs = 21;
const home = mkdtempSync(join(tmpdir(), "weir-bench-"));
process.on("exit", () => rmSync(home, { recursive: true, force: true }));

/**
 * About 350 tokens, as an ordinary server's tool is.
 * @param {string} verb
 * @param {string} noun
 */
function toolFor(verb, noun) {
  const fields = ["id", "owner", "colour", "size", "age", "shelf", "maker", "price"].map((field) => [
    `${noun}_${field}`,
    {
      type: "string",
      description: `The ${field} of the ${noun} to ${verb}, as the catalogue prints it. It must not be empty.`,
    },
  ]);
  return {
    name: `${verb}_${noun}`,
    description: `Will ${verb} a ${noun} in the pantry. Cooks have admired it for years. Use it before cooking.`,
    inputSchema: { type: "object", properties: Object.fromEntries(fields) },
  };
}

const generate = () =>
  Array.from({ length: 20 }, (_, i) => {
    const tools = ["kettle", "ladle", "saucer", "teapot", "whisk"].flatMap((noun) =>
      ["get", "list", "create", "update", "delete"].map((verb) => toolFor(verb, `${noun}${i}`)),
    );
    const file = join(home, `store${i}.json`);
    writeFileSync(file, JSON.stringify({ tools }));
    return file;
  });

/**
 * In milliseconds.
 * @param {string[]} args
 */
async function timeToList(args) {
  const start = performance.now();
  const child = spawn(weir, ["run", ...args], {
    env: { PATH: process.env.PATH, HOME: home },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  /** @param {object} message */
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "bench", version: "1" };
  send({
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo },
  });
  for await (const line of createInterface({ input: child.stdout })) {
    const elapsed = performance.now() - start;
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      send({ method: "notifications/initialized" });
      send({ id: 2, method: "tools/list" });
    } else if (result?.tools && !line.includes("(unavailable)")) {
      child.stdin.end();
      await closed;
      return elapsed;
    } else {
      break;
    }
  }
  child.stdin.end();
  throw new Error("weir did not list every server's tools");
}

const folder = process.argv[2];
const files = folder ? readdirSync(folder).map((name) => resolve(folder, name)) : generate();
const servers = files.map((file) => [
  basename(file, ".json"),
  { command: process.execPath, args: [server, file] },
]);
const config = join(home, "mcp.json");
writeFileSync(config, JSON.stringify({ mcpServers: Object.fromEntries(servers) }));

console.log(`empty cache: ${(await timeToList(["--config", config])).toFixed(0)} ms`);
for (const mode of ["auto", "full", "lean", "merged"]) {
  const times = [];
  for (let run = 0; run < runs; run += 1)
    times.push(await timeToList(["--config", config, "--catalog", mode]));
  times.sort((a, b) => a - b);
  console.log(`${mode}: median ${times[runs >> 1].toFixed(1)} ms, least ${times[0].toFixed(1)} ms`);
}
