// Runs the real binary in a scratch home, and speaks raw JSON-RPC to it where an SDK would hide too much.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));
export const weir = resolve(root, process.env.WEIR ?? "build/weir");

const scratchRoot = mkdtempSync(join(tmpdir(), "weir-test-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));
export const scratch = () => mkdtempSync(join(scratchRoot, "s"));

export function scratchFile(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

export const environment = (home = scratch(), more = {}) => ({ PATH: process.env.PATH, HOME: home, ...more });

/** The command of a script in this folder, and of an official server. */
export const script = (name, ...args) => [
  process.execPath,
  fileURLToPath(new URL(name, import.meta.url)),
  ...args,
];
export const official = (name, ...args) => [
  process.execPath,
  join(root, "node_modules/@modelcontextprotocol", `server-${name}`, "dist/index.js"),
  ...args,
];
/** See mock-server.mjs for the options. */
export const mock = (options = {}) =>
  script("mock-server.mjs", scratchFile("mock.json", JSON.stringify(options)));

/** A host's file that lists these commands. */
export function hostFile(servers) {
  const entries = Object.entries(servers).map(([name, [command, ...args]]) => [name, { command, args }]);
  return scratchFile("mcp.json", JSON.stringify({ mcpServers: Object.fromEntries(entries) }));
}

/** Runs one command to its end. */
export const runWeir = (args, { home, env, input } = {}) =>
  spawnSync(weir, args, {
    env: environment(home, env),
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 120_000,
  });

export async function until(holds, what = String(holds)) {
  for (let tries = 0; tries < 3000; tries += 1) {
    const value = await holds();
    if (value) return value;
    await sleep(10);
  }
  assert.fail(`never happened: ${what}`);
}

export function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

export const textOf = (result) => result.content.map((block) => block.text ?? "").join("\n");

/** Splits a shaped result into its envelope and its body. */
export function pageOf(result) {
  const text = textOf(result);
  const end = text.includes("\n") ? text.indexOf("\n") : text.length;
  const body = text.slice(end + 1);
  const lines = () =>
    body
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { text, envelope: JSON.parse(text.slice(0, end)), body, lines };
}

/** Follows `read_result` from `args` to the last page. `call(name, args)` gives a tool's result. */
export async function readPages(call, args) {
  const pages = [pageOf(await call("read_result", args))];
  while (pages.at(-1).envelope.cursor) {
    pages.push(pageOf(await call("read_result", { cursor: pages.at(-1).envelope.cursor })));
  }
  return pages;
}

export const readFull = async (call, result) =>
  (await readPages(call, { result, full: true })).map((page) => page.body).join("");

export const modernMeta = (capabilities = {}, more = {}) => ({
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": capabilities,
  ...more,
});

/** A host on any transport: it sends through `write`, and is given each line with `receive`. */
export function rawHost({ host = "test-host", revision = "2025-11-25", capabilities = {} }, write) {
  const waiting = new Map();
  let lastId = 0;
  const client = {
    /** Everything that weir wrote, as text and parsed. */
    lines: [],
    messages: [],
    notifications: (method) =>
      client.messages.filter((message) => message.method === `notifications/${method}`),
    /** Answers the server's requests. */
    answer: () => ({}),
    write,
    send: (message) => client.write(JSON.stringify({ jsonrpc: "2.0", ...message })),
    replyTo: (id) => new Promise((done) => waiting.set(id, done)),
    /** The whole response. */
    exchange(method, params = {}, id = ++lastId) {
      const clientInfo = { "io.modelcontextprotocol/clientInfo": { name: host, version: "1" } };
      const meta =
        revision === "2026-07-28"
          ? { _meta: modernMeta(capabilities, { ...clientInfo, ...params._meta }) }
          : {};
      client.send({ id, method, params: { ...params, ...meta } });
      return client.replyTo(id);
    },
    async request(method, params) {
      const { result, error } = await client.exchange(method, params);
      if (error) throw Object.assign(new Error(error.message), error);
      return result;
    },
    call: (name, args = {}, more = {}) => client.request("tools/call", { name, arguments: args, ...more }),
    /** A call that answers the server's questions in the host's own era. */
    async callAnswering(name, args, answer) {
      client.answer = answer;
      let result = await client.call(name, args);
      while (result.resultType === "input_required") {
        const answers = Object.entries(result.inputRequests ?? {}).map(([key, asked]) => [
          key,
          answer(asked),
        ]);
        result = await client.call(name, args, {
          requestState: result.requestState,
          inputResponses: Object.fromEntries(answers),
        });
      }
      return result;
    },
    /** A call whose text is JSON. */
    json: async (name, args) => JSON.parse(textOf(await client.call(name, args))),
    tools: async () => (await client.request("tools/list")).tools,
    async receive(line) {
      const message = JSON.parse(line);
      client.lines.push(line);
      client.messages.push(message);
      if (!message.method) waiting.get(message.id)?.(message);
      else if (message.id !== undefined)
        client.send({ id: message.id, result: await client.answer(message) });
    },
    failAll(message) {
      for (const done of waiting.values()) done({ error: { message } });
    },
    async greet() {
      if (revision === "2026-07-28") {
        client.greeting = await client.request("server/discover");
      } else if (revision) {
        const clientInfo = { name: host, version: "1" };
        client.greeting = await client.request("initialize", {
          protocolVersion: revision,
          capabilities,
          clientInfo,
        });
        await client.send({ method: "notifications/initialized" });
      }
    },
  };
  return client;
}

/**
 * Starts `weir run ARGS` for the length of the test `t`, which fails unless weir then exits with `status`.
 * A `revision` of null skips the handshake. `under` is a command to run it with.
 */
export async function connect(t, args, options = {}) {
  const { home = scratch(), env, status = 0, under = [] } = options;
  const [program, ...words] = [...under, weir, "run", ...args];
  const child = spawn(program, words, { env: environment(home, env) });
  const exited = new Promise((done) => child.on("close", (code, signal) => done(code ?? signal)));
  const client = rawHost(options, (line) => child.stdin.write(`${line}\n`));
  Object.assign(client, { child, home, exited, stderr: "" });
  client.close = () => {
    child.stdin.end();
    return exited;
  };
  child.stdin.on("error", () => {});
  child.stderr.on("data", (chunk) => {
    client.stderr += chunk;
  });
  createInterface({ input: child.stdout }).on("line", client.receive);
  exited.then((code) => client.failAll(`weir exited with ${code}: ${client.stderr.slice(-3000)}`));
  t.after(async () => assert.equal(await client.close(), status, client.stderr.slice(-3000)));
  await client.greet();
  return client;
}
