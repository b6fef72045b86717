// weir in front of servers over HTTP.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect as dial } from "node:net";
import { json } from "node:stream/consumers";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../../bench/support/daemons.mjs";
import {
  legacyMock,
  listen,
  sdkV1,
  sdkV2,
  selfSigned,
  statelessSdkV1,
  urlOf,
} from "./support/http-servers.mjs";
import { sdkClients } from "./support/sdk-clients.mjs";
import { connect, official, pageOf, readFull, scratchFile, textOf, until } from "./support/weir.mjs";

/** What a call ends in, whether that is a result or an error. */
const outcomeOf = (call) => call.then(textOf, (error) => error.message);

/** Why the handshake fails. */
async function refusal(t, args, env) {
  const error = await connect(t, args, { env }).then(
    () => assert.fail("it connected"),
    (failure) => failure,
  );
  return error.message;
}

async function everything(t, mode, port) {
  const [command, ...args] = official("everything", mode);
  const child = spawn(command, args, { env: { PORT: port }, stdio: ["ignore", "ignore", "pipe"] });
  t.after(() => child.kill("SIGKILL"));
  let output = "";
  child.stderr.on("data", (chunk) => (output += chunk));
  await until(() => output.includes(`port ${port}`));
  return child;
}

const everythingPaths = { streamableHttp: "/mcp", sse: "/sse" };

for (const [clientName, open] of Object.entries(sdkClients)) {
  describe(clientName, () => {
    for (const [sdk, handler] of Object.entries({ v1: statelessSdkV1, v2: sdkV2 })) {
      test(`reads a large result of a ${sdk} server that has no sessions`, async (t) => {
        const { call } = await open(t, ["--url", await urlOf(t, handler())]);
        const page = pageOf(await call("repeat", { word: "line of text\n", times: 5000 }));
        assert.equal(await readFull(call, page.envelope.result), "line of text\n".repeat(5000));
      });
    }

    for (const [mode, path] of Object.entries(everythingPaths)) {
      test(`gets progress and sampling from the everything server over ${mode}`, async (t) => {
        const port = await freePort();
        await everything(t, mode, port);
        const answers = {
          "sampling/createMessage": () => ({
            role: "assistant",
            model: "m",
            content: { type: "text", text: "sampled" },
          }),
        };
        const { client, call } = await open(t, ["--url", `http://127.0.0.1:${port}${path}`], {
          capabilities: { sampling: {} },
          answers,
        });
        await until(async () =>
          (await client.listTools()).tools.some(({ name }) => name === "trigger-sampling-request"),
        );
        assert.match(textOf(await call("trigger-sampling-request", { prompt: "p" })), /sampled/);
        const progress = [];
        await call(
          "trigger-long-running-operation",
          { duration: 0.6, steps: 3 },
          { onprogress: (step) => progress.push(step.progress) },
        );
        assert.equal(progress[0], 1);
      });
    }
  });
}

for (const [mode, path] of Object.entries(everythingPaths)) {
  test(`calls go on after a ${mode} server restarts`, async (t) => {
    const port = await freePort();
    const first = await everything(t, mode, port);
    const host = await connect(t, ["--url", `http://127.0.0.1:${port}${path}`]);
    assert.equal(textOf(await host.call("echo", { message: "a" })), "Echo: a");
    first.kill("SIGKILL");
    await once(first, "exit");
    await everything(t, mode, port);
    assert.equal(textOf(await host.call("echo", { message: "b" })), "Echo: b");
  });
}

for (const [revision, handler] of [
  ["2025-11-25", sdkV1],
  ["2026-07-28", sdkV2],
]) {
  test(`a deadline fails the call and cancels it at a server of ${revision}`, async (t) => {
    const waits = [];
    const host = await connect(t, ["--timeout", "2", "--url", await urlOf(t, handler({ waits }))], {
      revision,
    });
    assert.match(await outcomeOf(host.call("wait")), /did not answer within 2 s/);
    await until(() => waits[0].aborted);
    assert.equal(textOf(await host.call("repeat", { word: "a", times: 1 })), "a");
  });
}

test("when a session expires, each call runs once in a new one, which ends with weir", async (t) => {
  const server = legacyMock();
  const host = await connect(t, ["--url", await urlOf(t, server)]);
  await host.tools();
  server.sessions.clear();
  const numbers = [0, 1, 2, 3, 4, 5, 6, 7];
  const outcomes = await Promise.all(numbers.map((n) => outcomeOf(host.call("save", { n }))));
  assert.deepEqual(
    outcomes,
    numbers.map(() => "saved"),
  );
  assert.deepEqual(server.calls.map(({ n }) => n).sort(), numbers);
  assert.equal(server.sessions.size, 1);
  await host.close();
  assert.equal(server.sessions.size, 0);
});

test("a list is fetched in a new session too, and a server that forgets every session is given up on", async (t) => {
  const server = legacyMock();
  const host = await connect(t, ["--url", await urlOf(t, server)]);
  await host.tools();
  server.sessions.clear();
  await host.tools();
  const { headers } = server.requests.findLast(({ method }) => method === "tools/list");
  assert.ok(server.sessions.has(headers["mcp-session-id"]));

  server.sessions.has = () => false;
  assert.match(await outcomeOf(host.call("save")), /the session has expired/);
  await host.close();
  assert.equal(server.requests.filter(({ method }) => method === "initialize").length, 3);
});

test("a tool whose header marks are invalid is left out, with or without shaping", async (t) => {
  const marked = (name, type) => ({
    name,
    inputSchema: { type: "object", properties: { a: { type, "x-mcp-header": "A" } } },
  });
  const result = {
    supportedVersions: ["2026-07-28"],
    capabilities: { tools: {} },
    tools: [marked("good", "string"), marked("bad", "number")],
  };
  const url = await urlOf(t, async (request, response) =>
    response.end(JSON.stringify({ jsonrpc: "2.0", id: (await json(request)).id, result })),
  );
  for (const flags of [[], ["--transparent"]]) {
    const host = await connect(t, [...flags, "--era", "modern", "--url", url]);
    assert.deepEqual(
      (await host.tools()).map(({ name }) => name).filter((name) => name !== "read_result"),
      ["good"],
    );
    await until(() => host.stderr.includes("left out the tool bad"));
  }
});

test("a call that is running when its session expires still gets its reply", async (t) => {
  let release;
  const server = legacyMock(({ slow }) => slow && new Promise((done) => (release = done)));
  const host = await connect(t, ["--url", await urlOf(t, server)]);
  const slow = outcomeOf(host.call("save", { slow: true }));
  await until(() => release);
  server.sessions.clear();
  assert.equal(await outcomeOf(host.call("save")), "saved");
  release();
  assert.equal(await slow, "saved");
});

test("a call whose connection dies is not sent again", async (t) => {
  const server = legacyMock(({ die }, response) => die && response.destroy());
  const host = await connect(t, ["--url", await urlOf(t, server)]);
  await host.call("save", { n: 1 });
  assert.match(await outcomeOf(host.call("save", { die: true })), /closed with no answer/);
  await host.call("save", { n: 2 });
  assert.deepEqual(server.calls, [{ n: 1 }, { die: true }, { n: 2 }]);
});

test("headers come from variables, and a pinned era is not probed", async (t) => {
  const server = legacyMock();
  // biome-ignore lint/suspicious/noTemplateCurlyInString: weir expands it
  const args = ["--era", "legacy", "--header", "X-Key: ${KEY}", "--url", await urlOf(t, server)];
  await (await connect(t, args, { env: { KEY: "k1" }, revision: "2026-07-28" })).call("save");
  assert.equal(server.requests[0].method, "initialize");
  assert.ok(server.requests.every(({ headers }) => headers["x-key"] === "k1"));
});

test("an error names the cause and no secret", async (t) => {
  const port = await freePort();
  const down = await refusal(t, ["--url", `http://me:secret@127.0.0.1:${port}/secret?key=secret`]);
  assert.match(down, new RegExp(`127.0.0.1:${port} failed: .*refused`));
  const url = await urlOf(t, (request, response) =>
    response.writeHead(401).end(`bad ${request.headers.authorization}`),
  );
  const wrongKey = await refusal(t, ["--url", url, "--header", "Authorization: Bearer secret"]);
  assert.match(wrongKey, /HTTP 401: bad Bearer …; check the credentials/);
  const keyInPath = await refusal(t, ["--url", `${url}/secret-0123456789abcdef?key=secret`]);
  assert.match(keyInPath, /weir login/);
  assert.doesNotMatch(down + wrongKey + keyInPath, /secret/);
});

describe("TLS and proxies", () => {
  const { pair, cert } = selfSigned();
  const listenTls = (t) => listen(t, legacyMock(), createTlsServer(pair));
  const configFor = (url, more = "") => [
    "--config",
    scratchFile("weir.toml", `[servers.s]\nurl = "${url}"\nca_file = "${cert}"\n${more}`),
  ];

  /** Whatever is asked for, it tunnels to `port` on this machine. */
  async function proxyTo(t, port) {
    const asked = [];
    const server = createHttpServer().on("connect", (request, socket) => {
      asked.push(request.url);
      const onward = dial(port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
      for (const end of [socket, onward]) end.on("error", () => {});
      socket.pipe(onward).pipe(socket);
    });
    return {
      asked,
      url: `http://127.0.0.1:${await listen(t, (_request, response) => response.writeHead(502).end(), server)}`,
    };
  }

  test("a certificate must be trusted, and be for the host", async (t) => {
    const port = await listenTls(t);
    assert.match(await refusal(t, ["--url", `https://localhost:${port}/mcp`]), /self.signed certificate/);
    assert.match(await refusal(t, configFor(`https://127.0.0.1:${port}/mcp`)), /subject name/);
    assert.equal(
      textOf(await (await connect(t, configFor(`https://localhost:${port}/mcp`))).call("save")),
      "saved",
    );
  });

  test("a proxy comes from the variables or the configuration", async (t) => {
    const proxy = await proxyTo(t, await listenTls(t));
    const byVariable = await connect(t, ["--url", "https://mcp.test/mcp"], {
      env: { HTTPS_PROXY: proxy.url, SSL_CERT_FILE: cert },
    });
    assert.equal(textOf(await byVariable.call("save")), "saved");
    const configured = await connect(t, configFor("https://mcp.test:444/mcp", `proxy = "${proxy.url}"`));
    assert.equal(textOf(await configured.call("save")), "saved");
    assert.deepEqual([...new Set(proxy.asked)], ["mcp.test:443", "mcp.test:444"]);
  });

  test("the variables do not send this machine's traffic to a proxy", async (t) => {
    const proxy = await proxyTo(t, await freePort());
    const host = await connect(t, ["--url", await urlOf(t, legacyMock())], {
      env: { http_proxy: proxy.url },
    });
    assert.equal(textOf(await host.call("save")), "saved");
  });
});

test("a server that is slow to answer the probe is not sent initialize", async (t) => {
  const server = sdkV2();
  const methods = [];
  const url = await urlOf(t, async (request, response) => {
    if (methods.push(request.headers["mcp-method"] ?? "legacy") === 1) await sleep(2500);
    return server(request, response);
  });
  const host = await connect(t, ["--url", url], { revision: "2026-07-28" });
  await host.tools();
  assert.ok(!methods.includes("legacy"), String(methods));
});

test("a reply that is not JSON fails its call, even if its stream stays open", async (t) => {
  const server = legacyMock((_args, response, id) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(`data: {"jsonrpc":"2.0","id":${id},"result":{"mean":NaN}}\n\n`);
    return true;
  });
  const host = await connect(t, ["--url", await urlOf(t, server)]);
  assert.match(textOf(await host.call("save")), /sent what is not JSON/);
});
