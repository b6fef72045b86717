// What must get through, whatever the eras on the two sides.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { httpHost, serve } from "./support/serve.mjs";
import { connect, hostFile, mock, modernMeta, scratchFile, textOf, until } from "./support/weir.mjs";

const modern = "2026-07-28";
const legacy = "2025-11-25";
const form = {
  message: "Which?",
  requestedSchema: { type: "object", properties: { pick: { type: "string" } } },
};

for (const revision of ["2024-11-05", "2025-03-26", "2025-06-18", legacy]) {
  test(`revision ${revision} works on either side`, async (t) => {
    const old = await connect(t, ["--", ...mock({ era: "modern", instructions: "Be kind." })], { revision });
    assert.equal(old.greeting.protocolVersion, revision);
    assert.equal(old.greeting.instructions, "Be kind.");
    assert.deepEqual(await old.call("wait", { ms: 0 }), { content: [{ type: "text", text: "done" }] });
    const current = await connect(t, ["--", ...mock({ revision })], { revision: modern });
    assert.equal(current.greeting._meta["io.modelcontextprotocol/serverInfo"].name, "mock");
    assert.equal((await current.call("wait", { ms: 0 })).resultType, "complete");
  });
}

const transports = {
  stdio: connect,
  HTTP: async (t, args, options) => httpHost(t, (await serve(t, args)).url, options),
};
const pairs = [legacy, modern].flatMap((revision) => ["legacy", "modern"].map((era) => [revision, era]));

for (const [transport, revision, era] of Object.keys(transports).flatMap((name) =>
  pairs.map((pair) => [name, ...pair]),
)) {
  describe(`a ${revision} host over ${transport} and a ${era} server`, () => {
    const start = (t, capabilities, options) =>
      transports[transport](t, ["--", ...mock({ era, ...options })], { revision, capabilities });

    test("digits and unknown fields pass in both directions", async (t) => {
      const client = await start(t);
      const args = '{"lot":9223372036854775783,"fee":2.50,"cut":"\\ud83d"}';
      const meta = JSON.stringify({ ...(revision === modern && modernMeta()), traceparent: "00-1" });
      client.write(
        `{"jsonrpc":"2.0","id":"x","method":"tools/call","params":{"name":"echo","arguments":${args},"novel":1,"_meta":${meta}}}`,
      );
      const received = textOf((await client.replyTo("x")).result);
      for (const part of [args, '"novel":1', '"traceparent":"00-1"'])
        assert.ok(received.includes(part), received);

      await client.call("raw", {
        line: `{"jsonrpc":"2.0","id":ID,"result":{"content":[],"structuredContent":${args},"novel":2}}\n`,
      });
      assert.ok(client.lines.at(-1).includes(`"structuredContent":${args},"novel":2`), client.lines.at(-1));
      assert.equal((await client.request("acme/novel", { a: 1 })).params.a, 1);
    });

    test("calls run side by side, and a cancellation reaches the server under its own id", async (t) => {
      const client = await start(t);
      await client.tools();
      client.exchange("tools/call", { name: "wait" }, "slow");
      const { id } = await until(async () =>
        (await client.json("seen")).seen.find(({ params }) => params.name === "wait"),
      );
      client.send({ method: "notifications/cancelled", params: { requestId: "slow", reason: "bored" } });
      const cancelled = await until(async () =>
        (await client.json("seen")).seen.find(({ method }) => method === "notifications/cancelled"),
      );
      // A modern host cancels over HTTP by closing the response, which gives no reason.
      const reason = transport === "HTTP" && revision === modern ? "the host has gone" : "bored";
      assert.deepEqual(cancelled.params, { requestId: id, reason });
      assert.ok(!client.messages.some((message) => message.id === "slow"));
    });

    test("progress keeps the host's token, and logs obey its level", async (t) => {
      const client = await start(t);
      if (revision === legacy) await client.request("logging/setLevel", { level: "warning" });
      const notifications = [
        { method: "notifications/progress", progress: 1, total: 2 },
        { method: "notifications/message", level: "debug", data: "quiet" },
        { method: "notifications/message", level: "error", data: "loud" },
      ];
      const level = revision === modern && { "io.modelcontextprotocol/logLevel": "warning" };
      await client.call("notify", { notifications }, { _meta: { progressToken: "p", ...level } });
      await client.call("notify", { notifications });
      assert.deepEqual(
        client.notifications("progress").map(({ params }) => params),
        [{ progress: 1, total: 2, progressToken: "p" }],
      );
      assert.deepEqual(
        client.notifications("message").map(({ params }) => params.data),
        revision === modern ? ["loud"] : ["loud", "loud"],
      );
    });

    test("elicitation, sampling and roots reach the host, and the call runs once", async (t) => {
      const client = await start(t, { elicitation: {}, sampling: {}, roots: {} });
      const questions = {
        "elicitation/create": form,
        "sampling/createMessage": { messages: [], maxTokens: 5 },
        "roots/list": {},
      };
      for (const [method, params] of Object.entries(questions)) {
        const result = await client.callAnswering("ask", { method, params }, (asked) => ({
          to: asked.method,
          of: asked.params,
        }));
        assert.deepEqual(JSON.parse(textOf(result)), { to: method, of: params });
      }
      const asks = (await client.json("seen")).seen.filter(({ params }) => params.name === "ask");
      assert.equal(asks.length, era === "legacy" ? 3 : 6);
    });

    test("changes are announced to a host that subscribed", async (t) => {
      const client = await start(t);
      await client.tools();
      if (revision === modern) {
        client.exchange(
          "subscriptions/listen",
          { notifications: { toolsListChanged: true, resourceSubscriptions: ["a:b"] } },
          "ear",
        );
        await until(() => client.notifications("subscriptions/acknowledged").length);
      } else {
        await client.request("resources/subscribe", { uri: "a:b" });
      }
      await client.call("notify", {
        notifications: ["a:other", "a:b"].map((uri) => ({ method: "notifications/resources/updated", uri })),
      });
      await client.call("grow", { name: "weigh" });
      await until(() => client.notifications("tools/list_changed").length);
      const updates = client.notifications("resources/updated").map(({ params }) => params);
      assert.deepEqual(
        updates.map(({ uri }) => uri),
        ["a:b"],
      );
      assert.equal(
        updates[0]._meta?.["io.modelcontextprotocol/subscriptionId"],
        revision === modern ? "ear" : undefined,
      );
      assert.ok((await client.tools()).some(({ name }) => name === "weigh"));
    });

    test("resources, prompts and completion pass, with the era's own error codes", async (t) => {
      const client = await start(t, {}, { label: "one", prompts: [{ name: "hi" }] });
      assert.deepEqual((await client.request("prompts/list")).prompts, [{ name: "hi" }]);
      assert.equal(
        (await client.request("prompts/get", { name: "hi" })).messages[0].content.text,
        "hi of one",
      );
      const read = await client.request("resources/read", { uri: "a:b" });
      assert.equal(read.contents[0].text, "a:b of one");
      assert.equal(read.cacheScope, revision === modern ? "private" : undefined);
      const ref = { type: "ref/prompt", name: "hi" };
      assert.deepEqual((await client.request("completion/complete", { ref })).completion.values, [
        "hi of one",
      ]);
      await assert.rejects(client.request("resources/read", { uri: "a:missing" }), {
        code: revision === modern ? -32602 : -32002,
      });
    });
  });
}

test("a parked call resumes once, and only as itself", async (t) => {
  const client = await connect(t, ["--", ...mock()], { revision: modern, capabilities: { elicitation: {} } });
  const args = { method: "elicitation/create", params: form };
  const first = await client.call("ask", args);
  await assert.rejects(client.call("echo", {}, { requestState: first.requestState }), /another call/);
  const again = await client.call("ask", args, { requestState: first.requestState });
  assert.deepEqual(again.inputRequests, first.inputRequests);
  const retry = {
    requestState: again.requestState,
    inputResponses: { [Object.keys(again.inputRequests)[0]]: { action: "decline" } },
  };
  assert.equal(textOf(await client.call("ask", args, retry)), '{"action":"decline"}');
  await assert.rejects(client.call("ask", args, retry), /was not run again/);
});

test("a question that the host did not declare is refused, not left hanging", async (t) => {
  const client = await connect(t, ["--", ...mock()], { revision: modern });
  assert.equal((await client.json("ask", { method: "elicitation/create", params: form })).code, -32601);
});

test("URL elicitation crosses eras in both directions", async (t) => {
  const capabilities = { elicitation: { url: {} } };
  const current = await connect(t, ["--", ...mock()], { revision: modern, capabilities });
  const asked = [];
  const accept = ({ params }) => asked.push(params) && { action: "accept" };
  assert.equal(textOf(await current.callAnswering("visit", {}, accept)), "ran");
  assert.deepEqual(asked, [{ mode: "url", url: "https://example.com/consent", message: "Allow?" }]);

  const old = await connect(t, ["--", ...mock({ era: "modern" })], { capabilities });
  await old.callAnswering("ask", { method: "elicitation/create", params: asked[0] }, accept);
  assert.equal(typeof asked[1].elicitationId, "string");
});

for (const onProbe of ["ignore", "exit"]) {
  test(`a legacy server whose answer to the probe is to ${onProbe} still works`, async (t) => {
    const client = await connect(t, ["--", ...mock({ onProbe })], { revision: modern });
    assert.equal(textOf(await client.call("wait", { ms: 0 })), "done");
  });
}

test("a modern server that starts slowly is not taken for a legacy one", async (t) => {
  const client = await connect(t, ["--", ...mock({ era: "modern", delay: 1800 })], { revision: modern });
  assert.equal(textOf(await client.call("wait", { ms: 0 })), "done");
});

test('ids 7 and "7" stay apart across two servers', async (t) => {
  const client = await connect(t, ["--config", hostFile({ a: mock(), b: mock() })]);
  const cancellations = async (server) =>
    (await client.json(`${server}_seen`)).seen.filter(({ method }) => method === "notifications/cancelled");
  await client.tools();
  client.exchange("tools/call", { name: "a_wait" }, 7);
  const other = client.exchange("tools/call", { name: "b_wait", arguments: { ms: 200 } }, "7");
  client.send({ method: "notifications/cancelled", params: { requestId: 7 } });
  assert.equal(textOf((await other).result), "done");
  assert.equal((await cancellations("a")).length, 1);
  assert.equal((await cancellations("b")).length, 0);
});

test("a batch gets one array of replies", async (t) => {
  const client = await connect(t, ["--", ...mock({ era: "modern" })], { revision: "2025-03-26" });
  const batch = [
    { id: "a", method: "ping" },
    { method: "notifications/x" },
    { id: "b", method: "tools/call", params: { name: "wait", arguments: { ms: 0 } } },
  ];
  client.write(JSON.stringify(batch.map((message) => ({ jsonrpc: "2.0", ...message }))));
  assert.deepEqual(
    (await until(() => client.messages.find(Array.isArray))).map(({ id }) => id),
    ["a", "b"],
  );
});

test("a malformed message gets its cause, and the next one works", async (t) => {
  const client = await connect(t, ["--", ...mock()]);
  const refusal = async (line, id) => client.write(line) !== undefined && (await client.replyTo(id)).error;
  assert.match((await refusal("hello", null)).message, /invalid JSON/);
  assert.match(
    (await refusal('{"jsonrpc":"2.0","id":91,"method":"ping","params":{"a":NaN}}', 91)).message,
    /line 1, column 56/,
  );
  assert.match((await refusal('{"jsonrpc":"2.0","id":92,"method":5}', 92)).message, /method is not a string/);
  const future = { _meta: { ...modernMeta(), "io.modelcontextprotocol/protocolVersion": "2099-01-01" } };
  assert.deepEqual((await client.exchange("tools/list", future)).error.data, {
    supported: [modern],
    requested: "2099-01-01",
  });
  assert.deepEqual(await client.request("ping"), {});
});

test("a malformed answer fails the server's question, and is not itself answered", async (t) => {
  const client = await connect(t, ["--", ...mock()], { capabilities: { sampling: {} } });
  client.answer = () => "yes";
  const question = { method: "sampling/createMessage", params: {} };
  assert.match(
    (await client.json("ask", question)).message,
    /answer is malformed: its result is not an object/,
  );
  client.answer = () => JSON.parse(`${"[".repeat(300)}${"]".repeat(300)}`);
  assert.match((await client.json("ask", question)).message, /weir cannot read .*256 levels/);
  assert.deepEqual(
    client.messages.filter(({ error }) => error),
    [],
  );
});

test("many subscriptions cost a modern server few streams", async (t) => {
  const log = scratchFile("log", "");
  const client = await connect(t, ["--", ...mock({ era: "modern", log })], { revision: modern });
  const resourceSubscriptions = Array.from({ length: 500 }, (_, i) => `file:///${i}`);
  client.exchange("subscriptions/listen", { notifications: { resourceSubscriptions } }, "many");
  const { params } = await until(() => client.notifications("subscriptions/acknowledged")[0]);
  assert.deepEqual(params.notifications.resourceSubscriptions.toSorted(), resourceSubscriptions.toSorted());
  client.send({ method: "notifications/cancelled", params: { requestId: "many" } });
  const streams = () => readFileSync(log, "utf8").match(/.*subscriptions\/listen.*\n/g);
  await until(() => !streams().at(-1).includes("file:"));
  assert.ok(streams().length <= 4);
});
