// `weir stats`, on the use of a real `weir run`.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { httpHost, serve } from "./support/serve.mjs";
import {
  connect,
  hostFile,
  mock,
  pageOf,
  runWeir,
  scratch,
  scratchFile,
  textOf,
  until,
} from "./support/weir.mjs";

const count = (text) => Number.parseInt(runWeir(["count", "-"], { input: text }).stdout, 10);
const stats = (home, ...args) => JSON.parse(runWeir(["stats", "--json", ...args], { home }).stdout);
const row = (home, server, tool) => stats(home).tools.find((it) => it.server === server && it.tool === tool);
const folderOf = (home) => join(home, ".local/state/weir");
const fileOf = (home) => join(folderOf(home), "weir-stats.db");
const asText = (text) => ({ content: [{ type: "text", text }] });

const tickets = JSON.stringify(
  Array.from({ length: 80 }, (_, i) => ({
    id: 1000 + i,
    title: `Quince ${i} will not start`,
    state: i % 3 ? "open" : "closed",
    html_url: `https://example.com/tickets/${1000 + i}`,
    node_id: `T_kwDOAbc${i}xyzQ`,
    events_url: `https://example.com/api/tickets/${1000 + i}/events`,
    checksum: (i * 2654435761).toString(16).padEnd(40, "ab"),
    reporter: { login: `user${i % 7}`, id: i % 7, avatar_url: `https://example.com/${i % 7}.png` },
  })),
);
const readOnly = (name) => ({ name, inputSchema: { type: "object" }, annotations: { readOnlyHint: true } });
const desk = (more = {}) =>
  mock({
    tools: ["list_tickets", "ping"].map(readOnly),
    results: { list_tickets: asText(tickets), ping: asText("pong, 你好") },
    ...more,
  });

test("counts what came in and went out, and charges a later process's read to the tool", async (t) => {
  const [home, server] = [scratch(), desk()];
  const first = await connect(t, ["--", ...server], { home });
  await first.call("ping");
  await first.call("ping");
  const page = pageOf(await first.call("list_tickets"));
  await first.close();
  const second = await connect(t, ["--", ...server], { home });
  const question = { result: page.envelope.result, sql: "select count(*) from t" };
  const answer = textOf(await second.call("read_result", question));
  await second.close();

  const pong = count("pong, 你好");
  const quiet = { reads: 0, tokens_read: 0, tokens_saved: 0 };
  const names = (tool) => ({ server: "mock", tool });
  assert.deepEqual(row(home, "mock", "ping"), {
    ...names("ping"),
    calls: 2,
    tokens_in: 2 * pong,
    tokens_out: 2 * pong,
    ...quiet,
  });
  const [received, sent] = [count(tickets), count(page.text)];
  const read = count(answer) + count(JSON.stringify(question));
  assert.deepEqual(row(home, "mock", "list_tickets"), {
    ...names("list_tickets"),
    calls: 1,
    tokens_in: received,
    tokens_out: sent,
    reads: 1,
    tokens_read: read,
    tokens_saved: received - sent - read,
  });
  const { total, days } = stats(home);
  assert.equal(total.tokens_saved, received - sent - read);
  assert.equal(
    days.reduce((sum, day) => sum + day.tokens_in, 0),
    total.tokens_in,
  );
  const { stdout } = runWeir(["stats"], { home });
  assert.match(stdout, new RegExp(`^mock list_tickets +1 +${received.toLocaleString("en")} `, "m"));
  assert.match(stdout, /^SERVER .*^TOOL .*^DAY .*^Total /ms);
  assert.doesNotMatch(runWeir(["stats", "--by", "day"], { home }).stdout, /^(SERVER|TOOL) /m);
});

test("weir's own definitions count once a session, so the saving can be negative", async (t) => {
  const client = await connect(t, ["--", ...desk()]);
  await client.tools();
  const { name, description, inputSchema } = (await client.tools()).at(-1);
  await client.close();
  assert.equal(
    row(client.home, null, null).tokens_out,
    count(JSON.stringify({ name, description, inputSchema })),
  );
  const definitions = ["list_tickets", "ping"].map(
    (tool) => `{"name":"${tool}","inputSchema":{"type":"object"}}`,
  );
  assert.equal(row(client.home, "mock", null).tokens_in, count(definitions[0]) + count(definitions[1]));
  assert.ok(stats(client.home).total.tokens_saved < 0);
  assert.match(runWeir(["stats"], { home: client.home }).stdout, /^Total .* -\d+ +-[\d,]+%$/m);
});

test("suggests fields and pins that load and take effect, and keeps no content", async (t) => {
  const home = scratch();
  const args = ["--catalog", "search", "--config", hostFile({ desk: desk(), spare: desk() })];
  const client = await connect(t, args, { home });
  await client.call("find_tools", { query: "tamarind tickets" });
  const list = () => client.call("call_read", { name: "desk_list_tickets", arguments: { owner: "loquat" } });
  const questions = [
    { sql: "select checksum as medlar from t where title like '%Quince 7%' order by medlar" },
    { fields: ["id", "checksum"] },
    { path: "[3].checksum" },
    { fields: ["node_id"] },
    { fields: ["sapodilla"] },
  ];
  let columns;
  let result;
  for (const question of questions) {
    const page = pageOf(await list());
    [columns] = page.lines();
    ({ result } = page.envelope);
    await client.call("read_result", { result, ...question });
  }
  await client.close();
  assert.ok(!columns.includes("checksum"));
  assert.equal(row(home, null, "find_tools").calls, 1);
  assert.equal(row(home, "desk", "list_tickets").reads, 5);
  const fields = [...columns, "checksum"];
  assert.deepEqual(stats(home).suggestions, [{ tool: "desk_list_tickets", pin: true, fields }]);

  for (const name of readdirSync(folderOf(home)).filter((it) => it.startsWith("weir-stats"))) {
    const path = join(folderOf(home), name);
    assert.equal(statSync(path).mode & 0o777, 0o600);
    assert.doesNotMatch(
      readFileSync(path, "latin1"),
      new RegExp(`Quince|loquat|tamarind|medlar|sapodilla|${result}`),
    );
  }

  mkdirSync(join(home, ".config/weir"), { recursive: true });
  writeFileSync(join(home, ".config/weir/weir.toml"), runWeir(["stats", "suggest"], { home }).stdout);
  assert.deepEqual(stats(home).suggestions, []);
  const tuned = await connect(t, args, { home });
  assert.ok((await tuned.tools()).some(({ name }) => name === "desk_list_tickets"));
  assert.deepEqual(pageOf(await tuned.call("desk_list_tickets")).lines()[0], fields);
  assert.notDeepEqual(
    pageOf(await tuned.call("call_read", { name: "spare_list_tickets" })).lines()[0],
    fields,
  );
});

test("counts followed pages, tasks and resources under their own names", async (t) => {
  const task = { task: { taskId: "t1", status: "working" } };
  const results = { echo: task, task: asText(tickets), "doc://a": "word ".repeat(20_000) };
  const config = scratchFile("weir.toml", "[tools.list_parts]\nfollow_pages = 4\n");
  const client = await connect(t, ["--config", config, "--", ...mock({ results })]);
  await client.call("list_parts");
  await client.call("echo");
  await client.request("tasks/result", { taskId: "t1" });
  const { contents } = await client.request("resources/read", { uri: "doc://a" });
  await client.call("read_result", { cursor: JSON.parse(contents[0].text.split("\n")[0]).cursor });
  await client.close();
  const parts = row(client.home, "mock", "list_parts");
  assert.equal(parts.calls, 1);
  // The 120 parts hold 40 to 69 words each.
  assert.ok(parts.tokens_in > 120 * 54, `${parts.tokens_in}`);
  const { calls, tokens_in } = row(client.home, "mock", "echo");
  assert.deepEqual([calls, tokens_in], [1, count(tickets)]);
  const resource = row(client.home, "mock", "resources/read");
  assert.deepEqual([resource.tokens_in, resource.reads], [count(results["doc://a"]), 1]);
});

test("writes while it runs, and many processes add up", async (t) => {
  const [home, server] = [scratch(), desk()];
  const clients = await Promise.all(Array.from({ length: 6 }, () => connect(t, ["--", ...server], { home })));
  assert.equal(existsSync(fileOf(home)), false);
  const pingAll = () =>
    Promise.all(clients.flatMap((client) => Array.from({ length: 50 }, () => client.call("ping"))));
  await pingAll();
  await until(() => stats(home).total.calls === 300);
  assert.match(runWeir(["stats", "clear"], { home }).stdout, /^Cleared /);
  assert.equal(stats(home).total.calls, 0);
  await pingAll();
  await Promise.all(clients.map((client) => client.close()));
  assert.equal(stats(home).total.calls, 300);
});

test("records nothing when it is turned off, or from a shell", async (t) => {
  const home = scratch();
  const off = scratchFile("weir.toml", "[stats]\nenabled = false\n");
  for (const [args, env] of [[["--no-stats"]], [[], { WEIR_NO_STATS: "1" }], [["--config", off]]]) {
    const client = await connect(t, [...args, "--", ...desk()], { home, env });
    await client.tools();
    await client.call("ping");
    await client.close();
  }
  assert.equal(runWeir(["call", "ping", "{}", "--", ...desk()], { home }).status, 0);
  assert.match(runWeir(["stats", "--config", off], { home }).stdout, /^No use since .*Recording is off/s);
  assert.equal(existsSync(fileOf(home)), false);
});

test("a file that cannot be written fails no call, and a damaged one is replaced", async (t) => {
  const blocked = scratch();
  mkdirSync(fileOf(blocked), { recursive: true });
  const client = await connect(t, ["--", ...desk()], { home: blocked });
  await client.call("ping");
  await until(() => client.stderr.includes("not recorded"));
  assert.equal(textOf(await client.call("ping")), "pong, 你好");
  await client.close();
  assert.equal(client.stderr.match(/not recorded/g).length, 1);
  assert.match(runWeir(["stats"], { home: blocked }).stderr, /cannot use the statistics file /);

  const home = scratch();
  mkdirSync(folderOf(home), { recursive: true });
  writeFileSync(fileOf(home), "no database ".repeat(500));
  const next = await connect(t, ["--", ...desk()], { home });
  await next.call("ping");
  await next.close();
  assert.equal(stats(home).total.calls, 1);
});

test("a server's names stay text in the terminal", async (t) => {
  const client = await connect(t, ["--", ...mock()]);
  await client.call("red\u001b[31m\nline");
  await client.close();
  assert.ok(runWeir(["stats"], { home: client.home }).stdout.includes("mock red\\x1b[31m\\"));
});

test("weir serve records hosts of both eras", async (t) => {
  const home = scratch();
  const { url } = await serve(t, ["--", ...desk()], { home });
  for (const revision of ["2025-11-25", "2026-07-28"])
    await (await httpHost(t, url, { revision })).call("ping");
  await until(() => row(home, "mock", "ping")?.calls === 2);
  assert.equal(row(home, "mock", "ping").tokens_out, 2 * count("pong, 你好"));
});
