// Runs `weir serve`, and speaks raw JSON-RPC to it over HTTP.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { environment, rawHost, scratch, scratchFile, until, weir } from "./weir.mjs";

/** The arguments for a weir.toml with this text. */
export const settings = (toml) => ["--config", scratchFile("weir.toml", toml)];

export const tokenOf = (caller) => `${caller}-0123456789abcdef`;
export const tokenTable = (callers) =>
  `[serve.tokens]\n${callers.map((caller) => `${caller} = "${tokenOf(caller)}"\n`).join("")}`;
export const bearer = (token) => ({ authorization: `Bearer ${token}` });

export const message = (method, params, id = 1) => JSON.stringify({ jsonrpc: "2.0", id, method, params });

/** Starts `weir serve ARGS` on a free port for the test `t`, which fails unless weir then ends well. */
export async function serve(t, args, { home = scratch(), env, listen = "127.0.0.1:0" } = {}) {
  const child = spawn(weir, ["serve", "--listen", listen, ...args], { env: environment(home, env) });
  const exited = new Promise((done) => child.on("close", (code, signal) => done(code ?? signal)));
  const gateway = { child, exited, stderr: "" };
  child.stderr.on("data", (chunk) => {
    gateway.stderr += chunk;
  });
  t.after(async () => {
    // A test that ends it judges how.
    if (child.killed) return exited;
    child.kill();
    assert.equal(await exited, 0, gateway.stderr.slice(-3000));
  });
  const [, url] = await until(() => {
    assert.equal(child.exitCode, null, gateway.stderr);
    return gateway.stderr.match(/serving (\S+)\n/);
  });
  return Object.assign(gateway, { url: new URL(url) });
}

/** Gives the response once its headers are in. Unlike `fetch`, it sends any header. */
export const open = (url, { body, method = body === undefined ? "GET" : "POST", headers, ...more } = {}) =>
  new Promise((done, failed) => {
    const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
    request(url, { method, headers: { ...usual, ...headers }, ...more }, done)
      .on("error", failed)
      .end(body);
  });

export async function ask(url, options) {
  const response = await open(url, options);
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

/** The events of a response that have data, as `{ id, data }`. */
export async function* eventsOf(response) {
  let event = {};
  for await (const line of createInterface({ input: response })) {
    const [, name, value] = line.match(/^(\w*):? ?(.*)/s);
    event[name] = value;
    if (line !== "") continue;
    if (event.data) yield event;
    event = {};
  }
}

/**
 * What `connect` gives, over HTTP. An error also has the `status` of its response.
 * `headers` go with every request; for a legacy host they come to hold its session.
 */
export async function httpHost(t, url, options = {}) {
  const { revision = "2025-11-25", agent } = options;
  const isModern = revision === "2026-07-28";
  const headers = { ...options.headers };
  const openRequests = new Map();
  const host = Object.assign(rawHost(options, post), { headers });

  async function readEvents(response) {
    for await (const { data } of eventsOf(response)) host.receive(data);
  }

  async function post(body) {
    const { id, method, params = {} } = JSON.parse(body);
    if (isModern && method === "notifications/cancelled") return openRequests.get(params.requestId).abort();
    const name = params.name ?? params.uri ?? params.taskId;
    const mirrored = isModern && { "mcp-method": method, ...(name && { "mcp-name": name }) };
    const isRequest = method && id !== undefined;
    const { signal } = openRequests.set(isRequest && id, new AbortController()).get(isRequest && id);
    const fail = (error) => isRequest && !signal.aborted && host.receive(JSON.stringify({ id, error }));
    try {
      const response = await open(url, {
        body,
        signal,
        agent,
        headers: { "mcp-protocol-version": revision, ...mirrored, ...headers },
      });
      const { "mcp-session-id": session, "content-type": type } = response.headers;
      if (session) headers["mcp-session-id"] = session;
      if (type === "text/event-stream") return await readEvents(response);
      const reply = await text(response);
      if (response.statusCode === 200) host.receive(reply);
      else if (response.statusCode !== 202)
        fail({
          message: reply,
          ...(type === "application/json" && JSON.parse(reply).error),
          status: response.statusCode,
        });
    } catch ({ message }) {
      fail({ message });
    } finally {
      openRequests.delete(isRequest && id);
    }
  }

  await host.greet();
  if (!isModern && options.listens !== false) {
    const standing = await open(url, { headers });
    t.after(() => standing.destroy());
    host.standingEnded = readEvents(standing).catch(() => {});
  }
  return host;
}
