// Tasks of both eras: their results come later, by polling or on a stream, and are shaped then.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { bearer, httpHost, serve, settings, tokenOf, tokenTable } from "./support/serve.mjs";
import { connect, hostFile, mock, pageOf, readFull, textOf, until } from "./support/weir.mjs";

const modern = "2026-07-28";
const long = "a line of the report\n".repeat(5000);
const tools = [{ name: "build", inputSchema: { type: "object" }, execution: { taskSupport: "required" } }];
const asResult = (text) => ({ content: [{ type: "text", text }] });
const legacyServer = (text = long) =>
  mock({
    tools,
    capabilities: { tools: {}, tasks: {} },
    results: { build: { task: { taskId: "t1" } }, task: asResult(text) },
  });
const modernServer = (text = long) =>
  mock({
    era: "modern",
    tools,
    results: { build: { resultType: "task", taskId: "t1" }, task: asResult(text) },
  });
const whole = (client, result) => readFull(client.call, pageOf(result).envelope.result);

/** Gives the ids that weir acknowledges. */
async function follow(client, taskIds) {
  client.exchange("subscriptions/listen", { notifications: { taskIds } }, "listen");
  const { params } = await until(() => client.notifications("subscriptions/acknowledged")[0]);
  return params.notifications.taskIds;
}

describe("a task's result is shaped like any other", () => {
  test("in the legacy era", async (t) => {
    const client = await connect(t, ["--config", hostFile({ a: mock(), b: legacyServer() })]);
    const { taskId } = (await client.call("b_build", {}, { task: {} })).task;
    assert.equal(await whole(client, await client.request("tasks/result", { taskId })), long);
  });

  test("in the modern era", async (t) => {
    const client = await connect(t, ["--", ...modernServer()], { revision: modern });
    const { taskId } = await client.call("build");
    assert.equal(await whole(client, (await client.request("tasks/get", { taskId })).result), long);
  });

  test("when weir waits for it on a modern host's behalf", async (t) => {
    const client = await connect(t, ["--", ...legacyServer()], { revision: modern });
    assert.equal(client.greeting.capabilities.tasks, undefined);
    assert.equal(await whole(client, await client.call("build")), long);
  });

  test("in a notification, which follows the acknowledgement", async (t) => {
    const servers = hostFile({ a: mock(), b: modernServer() });
    const client = await connect(t, ["--config", servers], { revision: modern });
    const { taskId } = await client.call("b_build");
    assert.deepEqual(await follow(client, [taskId, "nobody's"]), [taskId]);
    const { params } = await until(() => client.notifications("tasks")[0]);
    assert.equal(params._meta["io.modelcontextprotocol/subscriptionId"], "listen");
    assert.equal(await whole(client, params.result), long);
    assert.deepEqual(
      client.messages.flatMap(({ method }) => method ?? []),
      ["notifications/subscriptions/acknowledged", "notifications/tasks"],
    );
  });

  test("after a restart, with its tool's settings", async (t) => {
    const args = [...settings("[tools.build]\nstore = false\n"), "--", ...modernServer()];
    const first = await connect(t, args, { revision: modern });
    const { taskId } = await first.call("build");
    await first.close();
    const second = await connect(t, args, { revision: modern, home: first.home });
    const { envelope } = pageOf((await second.request("tasks/get", { taskId })).result);
    assert.deepEqual([envelope.truncated, envelope.result, envelope.cursor], [true, undefined, undefined]);
  });
});

test("a task's notifications reach neither another caller nor a legacy host", async (t) => {
  const { url } = await serve(t, [...settings(tokenTable(["ada", "lin"])), "--", ...modernServer()]);
  const host = (caller, revision) => httpHost(t, url, { revision, headers: bearer(tokenOf(caller)) });
  const [adasOlder, ada, lin] = [await host("ada"), await host("ada", modern), await host("lin", modern)];
  const { taskId } = await ada.call("build");
  assert.equal(await follow(lin, [taskId]), undefined);
  assert.deepEqual(await follow(ada, [taskId]), [taskId]);
  await until(() => ada.notifications("tasks")[0]);
  await Promise.all([adasOlder.tools(), lin.tools()]);
  assert.deepEqual([...adasOlder.notifications("tasks"), ...lin.notifications("tasks")], []);
});

describe("two servers' tasks with one id stay apart", () => {
  test("in the legacy era", async (t) => {
    const client = await connect(t, ["--config", hostFile({ a: legacyServer("A"), b: legacyServer("B") })]);
    const created = await Promise.all(
      ["a_build", "b_build"].map((name) => client.call(name, {}, { task: {} })),
    );
    const results = await Promise.all(created.map(({ task }) => client.request("tasks/result", task)));
    assert.deepEqual(results.map(textOf), ["A", "B"]);
  });

  test("in the modern era", async (t) => {
    const servers = hostFile({ a: modernServer("A"), b: modernServer("B") });
    const client = await connect(t, ["--config", servers], { revision: modern });
    const ids = [(await client.call("a_build")).taskId, (await client.call("b_build")).taskId];
    const statuses = await Promise.all(ids.map((taskId) => client.request("tasks/get", { taskId })));
    assert.deepEqual(
      statuses.map(({ result }) => textOf(result)),
      ["A", "B"],
    );
    assert.deepEqual(
      statuses.map(({ taskId }) => taskId),
      ids,
    );
  });
});
