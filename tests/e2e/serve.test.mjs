// weir serve: the endpoint, its sessions and streams, what it reports, its limits, and how it ends.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect as dial } from "node:net";
import { text } from "node:stream/consumers";
import { describe, test } from "node:test";
import { legacyMock, urlOf } from "./support/http-servers.mjs";
import { ask, eventsOf, httpHost, message, open, serve, settings } from "./support/serve.mjs";
import { isRunning, mock, modernMeta, runWeir, textOf, until } from "./support/weir.mjs";

const modern = "2026-07-28";
const start = (t, toml = "") => serve(t, [...settings(toml), "--", ...mock()]);
const metricsOf = async (url) => (await ask(new URL("/metrics", url))).text;
const namesOf = async (host) => (await host.tools()).map(({ name }) => name);

/** A server whose calls with `slow` wait for `release`. */
async function slowServer(t) {
  const held = [];
  const server = legacyMock(({ slow }) => slow && new Promise((done) => held.push(done)));
  return { args: ["--url", await urlOf(t, server)], held, server };
}

test("a toolset has its own path, and reaches no other tool", async (t) => {
  const { url } = await start(t, '[toolsets]\nquiet = ["wait", "echo"]\n');
  for (const revision of ["2025-11-25", modern]) {
    const host = await httpHost(t, new URL(`${url}/quiet`), { revision });
    assert.deepEqual((await namesOf(host)).sort(), ["echo", "read_result", "wait"]);
    await assert.rejects(host.call("save"), { code: -32602 });
    assert.ok((await namesOf(await httpHost(t, url, { revision }))).includes("save"));
  }
  for (const path of ["/mcp/loud", "/mcp/x/quiet", "/quiet", "/"])
    assert.equal((await ask(new URL(path, url), { body: "{}" })).status, 404, path);
  const { headers } = await httpHost(t, new URL(`${url}/quiet`));
  assert.equal((await ask(url, { headers, body: message("tools/list") })).status, 404);
});

test("a request that cannot be served gets a status and its cause", async (t) => {
  const { url } = await start(t);
  const list = message("tools/list");
  const modernList = message("tools/list", { _meta: modernMeta() });
  const refusals = [
    [{ body: "{" }, 400, /cannot read/],
    [{ body: list, headers: { "content-type": "text/plain" } }, 415, /application\/json/],
    [{ body: list }, 400, /send initialize first/],
    [{ body: list, headers: { "mcp-session-id": "old" } }, 404, /initialize again/],
    [{ body: list, headers: { "mcp-protocol-version": "1999-01-01" } }, 400, /not supported/],
    [{ body: modernList }, 400, /MCP-Protocol-Version must equal/],
    [{ body: modernList, headers: { "mcp-protocol-version": modern } }, 400, /Mcp-Method is missing/],
    [{ method: "GET" }, 405, /Use POST/],
  ];
  for (const [request, status, cause] of refusals) {
    const refusal = await ask(url, request);
    assert.equal(refusal.status, status, refusal.text);
    assert.match(JSON.parse(refusal.text).error.message, cause);
  }
});

test("a start that cannot work says why", async (t) => {
  const { url } = await start(t);
  const errorOf = (address) => runWeir(["serve", "--listen", address, "--", "cat"]).stderr;
  assert.match(errorOf(url.host), /already in use/);
  assert.match(errorOf("localhost"), /give ADDRESS:PORT/);
  assert.match(errorOf("127.0.0.1:70000"), /give ADDRESS:PORT/);
});

describe("a legacy session", () => {
  test("ends on DELETE, which cancels its calls", async (t) => {
    const { args, held, server } = await slowServer(t);
    const { url } = await serve(t, args);
    const host = await httpHost(t, url);
    host.call("save", { slow: true });
    await until(() => held.length);
    assert.equal((await ask(url, { method: "DELETE", headers: host.headers })).status, 200);
    await host.standingEnded;
    await until(() => server.requests.some(({ method }) => method === "notifications/cancelled"));
    await assert.rejects(host.tools(), { status: 404 });
  });

  test("ends when idle, and then so do its caller's servers", async (t) => {
    const { url } = await start(t, "[serve]\nidle_seconds = 2\n");
    const host = await httpHost(t, url, { listens: false });
    const { pid } = await host.json("seen");
    await until(() => !isRunning(pid));
    await assert.rejects(host.tools(), { status: 404 });
    assert.notEqual((await (await httpHost(t, url)).json("seen")).pid, pid);
  });

  test("makes room for another at the limit, unless it is in use", async (t) => {
    const { url } = await start(t, "[serve]\nmax_sessions = 2\n");
    const busy = await httpHost(t, url);
    const left = await httpHost(t, url, { listens: false });
    await httpHost(t, url);
    await assert.rejects(left.tools(), { status: 404 });
    await assert.rejects(httpHost(t, url), { status: 503, message: /limit of 2 sessions/ });
    await busy.tools();
  });

  test("gets what was announced while it had no stream", async (t) => {
    const { url } = await start(t);
    const host = await httpHost(t, url, { listens: false });
    await host.call("notify", { notifications: [{ method: "notifications/resources/list_changed" }] });
    const response = await open(url, { headers: host.headers });
    assert.match((await eventsOf(response).next()).value.data, /resources\/list_changed/);
    response.destroy();
  });
});

test("a trace in the headers reaches the server, unless the request has its own", async (t) => {
  const { url } = await start(t);
  const headers = {
    traceparent: `00-${"1".repeat(32)}-${"2".repeat(16)}-01`,
    tracestate: "a=b",
    baggage: "c=d",
  };
  for (const revision of ["2025-11-25", modern]) {
    const host = await httpHost(t, url, { revision, headers });
    assert.deepEqual((await host.json("echo")).params._meta, headers);
    const own = await host.call("echo", {}, { _meta: { traceparent: "own" } });
    assert.deepEqual(JSON.parse(textOf(own)).params._meta, { traceparent: "own" });
  }
});

test("metrics count requests and refusals, and hold no text of a caller's", async (t) => {
  const { url } = await start(t);
  const host = await httpHost(t, url);
  await host.call("save");
  await host.call("save");
  await assert.rejects(host.call("give", { error: { code: 1, message: "no" } }));
  await host.request("acme/secret");
  await ask(url, { body: "{" });
  const metrics = await metricsOf(url);
  for (const line of [
    'weir_requests_total{method="tools/call",outcome="ok"} 2',
    'weir_requests_total{method="tools/call",outcome="error"} 1',
    'weir_request_seconds_count{method="tools/call"} 3',
    'weir_refusals_total{status="400"} 1',
    'weir_open{kind="sessions"} 1',
    'weir_open{kind="callers"} 1',
  ])
    assert.ok(metrics.split("\n").includes(line), `${line} is not in ${metrics}`);
  assert.doesNotMatch(metrics, /secret/);
});

describe("limits", { concurrency: true }, () => {
  function socketTo(t, url) {
    const socket = dial(url.port, url.hostname);
    t.after(() => socket.destroy());
    return socket;
  }

  test("a body past the limit is refused, whether or not its length is declared", async (t) => {
    const { url } = await start(t, "[serve]\nmax_body_mb = 2\n");
    const host = await httpHost(t, url);
    const refusal = { status: 413, message: /limit of 2097152 bytes/ };
    await assert.rejects(host.call("wait", { ms: 0, load: "x".repeat(3 << 20) }), refusal);
    const chunked = { body: "x".repeat(3 << 20), headers: { "transfer-encoding": "chunked" } };
    assert.equal((await ask(url, chunked)).status, 413);
    assert.equal(textOf(await host.call("wait", { ms: 0, load: "x".repeat(3 << 19) })), "done");
    assert.match(await metricsOf(url), /^weir_refusals_total\{status="413"\} 2$/m);
  });

  test("by default, a body past 256 MB is refused before it is sent", async (t) => {
    const socket = socketTo(t, (await start(t)).url);
    socket.write("POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 268435457\r\n\r\n");
    assert.match(await text(socket), /^HTTP\/1.1 413 .*limit of 268435456 bytes/s);
  });

  test("a client that is slow with its headers is refused, and holds up nobody", async (t) => {
    const { url } = await start(t);
    const socket = socketTo(t, url);
    socket.write("POST /mcp HTTP/1.1\r\nHost: loc");
    assert.equal(textOf(await (await httpHost(t, url)).call("wait", { ms: 0 })), "done");
    assert.match(await text(socket), /^HTTP\/1.1 408 .*within 10000 ms/s);
  });

  test("a client that does not read loses notifications, but not its reply", async (t) => {
    const { url } = await start(t);
    const host = await httpHost(t, url);
    const notifications = [{ method: "notifications/message", level: "info", data: "x".repeat(100_000) }];
    const body = message("tools/call", { name: "notify", arguments: { notifications, times: 800 } });
    const response = await open(url, { body, headers: host.headers });
    await until(async () => (await metricsOf(url)).includes('method="tools/call"'));
    const events = (await text(response)).trimEnd().split("\n\n");
    assert.ok(events.length < 800);
    assert.match(events.at(-1), /"text":"sent"/);
  });

  test("connections past the limit are told so, and those within it go on", async (t) => {
    const { url } = await start(t, "[serve]\nmax_connections = 20\n");
    const health = "GET /health HTTP/1.1\r\nHost: x\r\n\r\n";
    const statusOn = async (socket) => {
      socket.write(health);
      return String(await once(socket, "data"));
    };
    const sockets = Array.from({ length: 120 }, () => socketTo(t, url));
    const answers = await Promise.all(sockets.map(statusOn));
    const admitted = sockets.filter((_, i) => answers[i].includes("200 OK"));
    assert.equal(admitted.length, 20);
    assert.equal(
      answers.filter((answer) => /503 .*Retry-After.*limit of 20 connections/s.test(answer)).length,
      100,
    );
    assert.match(await statusOn(admitted[0]), /200 OK/);
    for (const socket of sockets) socket.destroy();
    await until(async () => (await ask(new URL("/health", url))).status === 200);
  });
});

describe("on SIGTERM", () => {
  async function terminateDuringCalls(t, toml) {
    const { args, held } = await slowServer(t);
    const gateway = await serve(t, [...settings(toml), ...args]);
    const hosts = [await httpHost(t, gateway.url), await httpHost(t, gateway.url, { revision: modern })];
    const listening = hosts[1].request("subscriptions/listen", { notifications: { toolsListChanged: true } });
    const outcomes = Promise.all(hosts.map((host) => host.call("save", { slow: true }).then(textOf)));
    await until(() => held.length === 2 && hosts[1].notifications("subscriptions/acknowledged").length);
    gateway.child.kill();
    await hosts[0].standingEnded;
    assert.equal((await listening).resultType, "complete");
    return { gateway, held, outcomes };
  }

  test("streams end, new connections are refused, and open calls finish", async (t) => {
    const { gateway, held, outcomes } = await terminateDuringCalls(t, "");
    await assert.rejects(ask(new URL("/health", gateway.url), { agent: false }), { code: "ECONNREFUSED" });
    for (const release of held) release();
    assert.deepEqual(await outcomes, ["saved", "saved"]);
    assert.equal(await gateway.exited, 0);
  });

  for (const [when, seconds] of [
    ["the deadline", 1],
    ["a second signal", 3600],
  ]) {
    test(`calls that are still open at ${when} get an error`, async (t) => {
      const { gateway, outcomes } = await terminateDuringCalls(t, `[serve]\ndrain_seconds = ${seconds}\n`);
      if (seconds > 1) gateway.child.kill();
      for (const outcome of await outcomes) assert.match(outcome, /was shut down/);
      assert.equal(await gateway.exited, 0);
    });
  }
});
