// What weir translates when a host and a server are of different eras. What holds for any pair of eras is in
// protocol.test.mjs.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { legacyMock, sdkV2, urlOf } from "./support/http-servers.mjs";
import { sdkClients } from "./support/sdk-clients.mjs";
import { ask, eventsOf, httpHost, message, open, serve, settings } from "./support/serve.mjs";
import { connect, mock, textOf, until } from "./support/weir.mjs";

const modern = "2026-07-28";
const tasks = "io.modelcontextprotocol/tasks";
const apps = "io.modelcontextprotocol/ui";
const tool = (name, more) => ({ name, inputSchema: { type: "object" }, ...more });
const seenBy = async (host, method) =>
  (await host.json("seen")).seen.filter((seen) => seen.method === method);

describe("an old host and a new server", () => {
  const start = (t, server, options, flags = []) =>
    connect(t, [...flags, "--", ...mock({ era: "modern", ...server })], options);

  test("each request carries the host's capabilities, less tasks, and a ping stays in weir", async (t) => {
    const capabilities = { sampling: {}, tasks: {}, extensions: { [tasks]: {}, [apps]: {} } };
    const host = await start(
      t,
      { capabilities: { tools: {}, extensions: { [tasks]: {} } } },
      { capabilities },
    );
    assert.deepEqual(host.greeting.capabilities.extensions, {});
    assert.deepEqual((await host.json("echo")).params._meta["io.modelcontextprotocol/clientCapabilities"], {
      sampling: {},
      extensions: { [apps]: {} },
    });
    assert.deepEqual(await host.request("ping"), {});
    assert.deepEqual(await seenBy(host, "ping"), []);
  });

  test("cache hints go, and so do error codes that the host does not know", async (t) => {
    const host = await start(t);
    assert.deepEqual(await host.call("give", { result: { content: [], ttlMs: 5, cacheScope: "public" } }), {
      content: [],
    });
    for (const code of [-32020, -32021, -32022])
      await assert.rejects(host.call("give", { error: { code, message: "why" } }), {
        code: -32603,
        message: "why",
      });
  });

  test("a server that never stops asking for input is stopped", async (t) => {
    const host = await start(t);
    await assert.rejects(
      host.call("give", { result: { resultType: "input_required", requestState: "s" } }),
      /after 32 rounds/,
    );
  });

  test("structured output that is no object is wrapped, and still fits its schema", async (t) => {
    const outputSchema = { type: "array", items: { $ref: "#/$defs/n" }, $defs: { n: { type: "number" } } };
    const server = mock({
      era: "modern",
      tools: [tool("sizes", { outputSchema })],
      results: { sizes: { content: [], structuredContent: [1, 2] } },
    });
    const { client, call } = await sdkClients["SDK v1"](t, ["--transparent", "--", ...server]);
    const [listed] = (await client.listTools()).tools;
    assert.equal(listed.outputSchema.properties.result.items.$ref, "#/properties/result/$defs/n");
    assert.deepEqual((await call("sizes")).structuredContent, { result: [1, 2] });
  });

  test("content that its revision lacks comes in a form that it has", async (t) => {
    const link = { type: "resource_link", uri: "a:b", name: "b" };
    const host = await start(t, {}, { revision: "2024-11-05" });
    const { content } = await host.call("give", {
      result: { content: [link, { type: "audio", mimeType: "audio/wav", data: "AA==" }] },
    });
    assert.deepEqual(JSON.parse(content[0].text), link);
    assert.equal(content[1].resource.blob, "AA==");
  });

  test("a cancellation closes the server's response", async (t) => {
    const waits = [];
    const host = await connect(t, ["--url", await urlOf(t, sdkV2({ waits, legacy: "reject" }))]);
    host.exchange("tools/call", { name: "wait", arguments: {} }, "slow");
    await until(() => waits.length);
    host.send({ method: "notifications/cancelled", params: { requestId: "slow" } });
    await until(() => waits[0].aborted);
  });

  test("a response that breaks is resumed from weir, and the call is not repeated", async (t) => {
    const { url } = await serve(t, ["--", ...mock({ era: "modern" })]);
    const host = await httpHost(t, url, { capabilities: { roots: {} } });
    const { headers } = host;
    const body = message("tools/call", { name: "ask", arguments: { method: "roots/list" } }, "broken");
    const first = await open(url, { body, headers });
    const question = (await eventsOf(first).next()).value;
    first.destroy();
    await host.send({ id: JSON.parse(question.data).id, result: { roots: [] } });

    const resume = (id) => open(url, { headers: { ...headers, "last-event-id": id } });
    const rest = [];
    for await (const event of eventsOf(await resume(question.id))) rest.push(event);
    assert.deepEqual(
      rest.map(({ data }) => textOf(JSON.parse(data).result)),
      ['{"roots":[]}'],
    );
    assert.equal((await resume(rest[0].id)).statusCode, 204);
    assert.equal((await seenBy(host, "tools/call")).filter(({ params }) => params.name === "ask").length, 2);

    const stranger = await httpHost(t, url);
    assert.equal(
      (await ask(url, { headers: { ...stranger.headers, "last-event-id": question.id } })).status,
      204,
    );
  });
});

describe("a new host and an old server", () => {
  const start = (t, capabilities) => connect(t, ["--", ...mock()], { revision: modern, capabilities });

  test("hosts share a session only if they can do the same, and list the same whatever their name", async (t) => {
    const { url } = await serve(t, ["--", ...mock()]);
    const hostWith = (capabilities, host) => httpHost(t, url, { revision: modern, capabilities, host });
    const hosts = [
      await hostWith({}, "claude-code"),
      await hostWith({}, "other"),
      await hostWith({ sampling: {} }),
    ];
    const [first, second, third] = await Promise.all(hosts.map((host) => host.json("seen")));
    assert.equal(first.pid, second.pid);
    assert.notEqual(first.pid, third.pid);
    assert.deepEqual(third.seen.find(({ method }) => method === "initialize").params.capabilities, {
      sampling: {},
    });
    const list = await hosts[0].request("tools/list");
    assert.deepEqual(list, await hosts[1].request("tools/list"));
    assert.deepEqual([list.resultType, list.ttlMs, list.cacheScope], ["complete", 0, "private"]);
  });

  test("newer content and structured output pass as they are", async (t) => {
    const result = {
      content: [{ type: "resource_link", uri: "a:b", name: "b" }],
      structuredContent: { a: [1] },
    };
    assert.deepEqual(await (await start(t)).call("give", { result }), { ...result, resultType: "complete" });
  });

  test("the server's ping is answered by weir", async (t) => {
    assert.deepEqual(await (await start(t)).json("ask", { method: "ping" }), {});
  });

  test("calls that ask at the same time each get the answer to their own question", async (t) => {
    const host = await start(t, { elicitation: {} });
    const calls = ["a", "b", "c"].map((word) =>
      host.callAnswering(
        "ask",
        { method: "elicitation/create", params: { message: word } },
        ({ params }) => params,
      ),
    );
    assert.deepEqual(
      (await Promise.all(calls)).map((result) => JSON.parse(textOf(result)).message),
      ["a", "b", "c"],
    );
  });

  test("a question outside any call is refused, and the notice of a finished visit is absorbed", async (t) => {
    const host = await start(t, { elicitation: { form: {}, url: {} } });
    host.exchange("subscriptions/listen", { notifications: { toolsListChanged: true } });
    await host.call("notify", {
      notifications: [{ method: "notifications/elicitation/complete", elicitationId: "e" }],
    });
    assert.equal((await host.request("acme/ask", { method: "elicitation/create", params: {} })).code, -32601);
    assert.deepEqual(host.notifications("elicitation/complete"), []);
  });

  test("two listeners share one subscription, which ends with the last", async (t) => {
    const host = await start(t);
    for (const id of ["x", "y"])
      host.exchange("subscriptions/listen", { notifications: { resourceSubscriptions: ["a:b"] } }, id);
    await until(() => host.notifications("subscriptions/acknowledged").length === 2);
    assert.equal((await seenBy(host, "resources/subscribe")).length, 1);
    for (const [requestId, ended] of [
      ["x", 0],
      ["y", 1],
    ]) {
      host.send({ method: "notifications/cancelled", params: { requestId } });
      assert.equal((await seenBy(host, "resources/unsubscribe")).length, ended);
    }
  });

  test("the server gets legacy headers, and a response of its that breaks is resumed", async (t) => {
    const server = legacyMock((_args, response, id) => {
      const reply = { jsonrpc: "2.0", id, result: { content: [{ type: "text", text: "resumed" }] } };
      server.rest.set("e1", `id: e2\ndata: ${JSON.stringify(reply)}\n\n`);
      return response
        .writeHead(200, { "content-type": "text/event-stream" })
        .end("id: e1\nretry: 50\ndata: \n\n");
    });
    const { url } = await serve(t, ["--url", await urlOf(t, server)]);
    assert.equal(textOf(await (await httpHost(t, url, { revision: modern })).call("save")), "resumed");
    const calls = server.requests.filter(({ method }) => method === "tools/call");
    assert.deepEqual(
      calls.map(({ headers }) => [headers["mcp-protocol-version"], headers["mcp-name"]]),
      [["2025-11-25", undefined]],
    );
  });
});

for (const [revision, era] of [
  ["2025-11-25", "modern"],
  [modern, "legacy"],
]) {
  test(`an app of a ${era} server works for a ${revision} host, pinned in a catalog that is searched`, async (t) => {
    const extensions = { [apps]: { mimeTypes: ["text/html;profile=mcp-app"] } };
    const ui = { resourceUri: "ui://chart" };
    const points = Array.from({ length: 3000 }, (_, x) => ({ x, y: x * x }));
    const chart = { content: [{ type: "text", text: "A chart" }], structuredContent: { points } };
    const page = "<p>an app</p>\n".repeat(9000);
    const tools = [
      tool("show_chart", { _meta: { ui } }),
      tool("zoom_chart", { _meta: { ui: { ...ui, visibility: ["app"] } } }),
    ];
    const server = mock({
      era,
      tools,
      capabilities: { tools: {}, resources: {}, extensions },
      results: { show_chart: chart, "ui://chart": page },
    });
    const entry = (name, [command, ...rest]) =>
      `[servers.${name}]\ncommand = "${command}"\nargs = ${JSON.stringify(rest)}\n`;
    const args = [
      "--catalog",
      "search",
      ...settings(`${entry("other", mock())}${entry("charts", server)}[tools."*show_chart"]\npin = true`),
    ];
    const host = await connect(t, args, { revision, capabilities: { extensions } });

    const shown = (await host.tools()).find(({ name }) => name.endsWith("show_chart"));
    assert.deepEqual(shown._meta, { ui });
    assert.deepEqual(host.greeting.capabilities.extensions, extensions);
    assert.deepEqual((await host.call(shown.name)).structuredContent, { points });
    assert.equal((await host.request("resources/read", { uri: ui.resourceUri })).contents[0].text, page);
    assert.equal((await host.json("zoom_chart")).called, "zoom_chart");
    assert.doesNotMatch(textOf(await host.call("find_tools", { query: "zoom chart" })), /zoom_chart/);
  });
}
