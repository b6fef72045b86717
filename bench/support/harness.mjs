// What the benchmarks share: a scratch home, results to serve, minimal clients, and measuring.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { Agent, request as post } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/**
 * @typedef {(method: string, params?: object) => Promise<any>} Request
 * @typedef {{ pid: number, request: Request, close: () => Promise<unknown> }} Client
 */

export const weir = process.env.WEIR ?? "build/weir";

const root = mkdtempSync(join(tmpdir(), "weir-bench-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));
export const scratch = () => mkdtempSync(join(root, "s"));
export const environment = (home = scratch()) => ({ PATH: process.env.PATH, HOME: home });

const served = scratch();
export const server = [process.execPath, fileURLToPath(new URL("server.mjs", import.meta.url)), served];

/** Has `server` answer the call for `name` with this text. @type {(name: string, text: string) => void} */
export const serve = (name, text) =>
  writeFileSync(join(served, name), JSON.stringify({ content: [{ type: "text", text }] }));

const hello = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "claude-code", version: "1" },
};

/** @param {any} message */
function resultOf({ result, error }) {
  if (error || result.isError) throw new Error(JSON.stringify(error ?? result));
  return result;
}

/** Starts a stdio server, or a gateway, and greets it. @type {(command: string[], home?: string) => Promise<Client>} */
export async function overStdio([program, ...args], home) {
  const child = spawn(program, args, { env: environment(home), stdio: ["pipe", "pipe", "ignore"] });
  /** @type {Map<number, (message: object) => void>} */
  const waiting = new Map();
  const closed = once(child, "close").then(() => {
    for (const done of waiting.values()) done({ error: `${program} has ended` });
  });
  /** @type {Buffer[]} */
  let pieces = [];
  child.stdout.on("data", (/** @type {Buffer} */ chunk) => {
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10)) {
      const message = JSON.parse(Buffer.concat([...pieces, chunk.subarray(0, end)]).toString());
      waiting.get(message.id)?.(message);
      waiting.delete(message.id);
      [pieces, chunk] = [[], chunk.subarray(end + 1)];
    }
    pieces.push(chunk);
  });
  let lastId = 0;
  /** @type {Request} */
  const request = (method, params = {}) =>
    new Promise((done) => {
      waiting.set(++lastId, done);
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: lastId, method, params })}\n`);
    }).then(resultOf);
  await request("initialize", hello);
  child.stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
  const close = () => {
    child.stdin.end();
    child.kill();
    return closed;
  };
  return { pid: Number(child.pid), request, close };
}

/** Starts `weir serve` with these arguments, and greets it. @type {(args: string[]) => Promise<Client>} */
export async function overHttp(args) {
  const child = spawn(weir, ["serve", "--listen", "127.0.0.1:0", ...args], { env: environment() });
  const url = String(await once(child.stderr, "data")).match(/http:\S+/)?.[0] ?? "";
  const agent = new Agent({ keepAlive: true });
  /** @type {Record<string, string>} */
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  let lastId = 0;
  /** @type {Request} */
  async function request(method, params = {}) {
    const body = JSON.stringify({ jsonrpc: "2.0", id: ++lastId, method, params });
    const [response] = await once(post(url, { method: "POST", agent, headers }).end(body), "response");
    headers["mcp-session-id"] ??= response.headers["mcp-session-id"];
    const reply = await readAll(response);
    return resultOf(JSON.parse(reply.slice(reply.indexOf("{"))));
  }
  await request("initialize", hello);
  const close = () => {
    agent.destroy();
    child.kill();
    return once(child, "close");
  };
  return { pid: Number(child.pid), request, close };
}

/** @type {(client: Client, name: string, args: object) => Promise<string>} */
export const call = async (client, name, args) =>
  (await client.request("tools/call", { name, arguments: args })).content[0].text;

/** @type {(page: string) => any} */
export const envelopeOf = (page) => JSON.parse(page.split("\n", 1)[0]);

/** In milliseconds, with what `work` gave. @template T @param {() => T | Promise<T>} work */
export async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { ms: performance.now() - start, value };
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {number} value */
export const rounded = (value) => Number(value.toPrecision(3));

/** @type {(pid: number, field: "VmRSS" | "VmHWM" | "RssAnon") => number} */
export const megabytes = (pid, field) =>
  Number(readFileSync(`/proc/${pid}/status`, "utf8").match(`${field}:\\s*(\\d+)`)?.[1]) / 1024;
