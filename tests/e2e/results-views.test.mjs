// A tool's own settings, and the server's own pages.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { range, serve, tickets, tokensOf } from "./support/results.mjs";
import { scratchFile, textOf } from "./support/weir.mjs";

const count = "select count(*) from t";
const callsOf = async (weir, name) =>
  (await weir.json("seen")).seen.filter(({ params }) => params.name === name).length;

test("weir pages a list whose server ignores its limit, and keeps the two cursors apart", async (t) => {
  const weir = await serve(t, { texts: { list: { items: tickets(300), next: "theirs-2" } } });
  const { envelope } = await weir.page("list", { limit: 2 });
  assert.deepEqual([envelope.rows, envelope.upstream], ["1-10 of 300", { next: "theirs-2" }]);
  const readTool = (await weir.tools()).find(({ name }) => name === "read_result");
  assert.ok(readTool.inputSchema.properties.cursor && tokensOf(JSON.stringify(readTool)) <= 300);
  assert.equal((await weir.rows({ cursor: envelope.cursor }))[0][0], 11);
  assert.match(textOf(await weir.call("read_result", { cursor: "theirs-2" })), /goes to the server's tool/);
});

test("an aggregate over one of the server's pages says so, and more fetches the rest", async (t) => {
  const weir = await serve(t);
  const { result, server_next_page } = (await weir.page("list_parts")).envelope;
  assert.deepEqual(server_next_page, { cursor: "30" });
  const partial = await weir.read({ result, sql: count });
  assert.deepEqual(partial.lines()[1], [30]);
  assert.match(partial.envelope.partial, /the server has more/);
  assert.equal(await callsOf(weir, "list_parts"), 1);

  const whole = await weir.read({ result, more: true, sql: count });
  assert.deepEqual([whole.lines()[1], whole.envelope.partial], [[120], undefined]);
  assert.ok(whole.envelope.complete);
  assert.equal(await callsOf(weir, "list_parts"), 4);
});

test("more says why it gets no further", async (t) => {
  const list = { items: tickets(40), next_cursor: "b" };
  const stuck = await serve(t, { texts: { list } });
  const refusal = await stuck.call("read_result", {
    result: (await stuck.page("list")).envelope.result,
    more: true,
  });
  assert.match(textOf(refusal), /no argument of list/);

  const inputSchema = { type: "object", properties: { cursor: { type: "string" } } };
  const tools = [{ name: "give", inputSchema, annotations: { readOnlyHint: true } }];
  const weir = await serve(t, { server: { tools } });
  const file = scratchFile("list.json", JSON.stringify({ ...list, items: tickets(200) }));
  const { result } = (await weir.page("give", { file })).envelope;
  rmSync(file);
  const { envelope } = await weir.read({ result, more: true });
  assert.match(envelope.next_page_failed, /./);
  assert.deepEqual([Boolean(envelope.partial), envelope.server_next_page], [true, { cursor: "b" }]);
});

test("only a read-only tool's pages are followed", async (t) => {
  const weir = await serve(t, { settings: '[tools.list_parts]\nrisk = "write"\nfollow_pages = 5\n' });
  const { result } = (await weir.page("list_parts")).envelope;
  assert.match(textOf(await weir.call("read_result", { result, more: true })), /only read-only calls/);
  assert.equal(await callsOf(weir, "list_parts"), 1);
});

test("follow_pages joins pages up to its limit, and says where to go on", async (t) => {
  const weir = await serve(t, { settings: "[tools.list_parts]\nfollow_pages = 3\n" });
  const { rows, partial, server_next_page, result } = (await weir.page("list_parts")).envelope;
  assert.match(rows, /of 90$/);
  assert.ok(partial);
  assert.deepEqual(server_next_page, { cursor: "90" });
  const sql = "select count(*), count(distinct id) from t";
  assert.deepEqual(await weir.rows({ result, more: true, sql }), [[120, 120]]);
});

test("a full page with no signal is possibly partial, until one record more settles it", async (t) => {
  const envelopeOf = async (weir, limit) => (await weir.page("list_parts", { limit, bare: true })).envelope;
  assert.match((await envelopeOf(await serve(t), 120)).partial, /^possibly/);

  const probing = await serve(t, { settings: "[tools.list_parts]\nfetch_one_more = true\n" });
  const [some, all] = [await envelopeOf(probing, 119), await envelopeOf(probing, 120)];
  assert.match(some.rows, /of 119$/);
  assert.match(some.partial, /^the server has more/);
  assert.deepEqual([all.partial, all.complete], [undefined, "the server has no more records"]);
});

test("views in weir.toml fix what a tool shows, and the rest stays readable", async (t) => {
  const views = {
    kept: 'fields = ["id", "user.login"]\nmax_rows = 3',
    dropped: 'drop = ["title", "user"]',
    counted: 'sql = "select state, count(*) n from t group by 1"',
    broken: 'sql = "select titel from t"',
    tight: "budget = 300",
    exempt: "exempt = true",
    secret: "store = false",
    tail: "tail_lines = 2",
  };
  const settings = Object.entries(views)
    .map(([name, view]) => `[tools.${name}]\n${view}\n`)
    .join("");
  const texts = Object.fromEntries(Object.keys(views).map((name) => [name, tickets(600)]));
  const weir = await serve(t, { texts: { ...texts, tail: "one\ntwo\nthree\n" }, settings });

  assert.equal(
    (await weir.page("kept")).body,
    '["id","user.login"]\n[1,"potter1"]\n[2,"potter2"]\n[3,"potter3"]',
  );
  assert.doesNotMatch((await weir.page("dropped")).body, /Kiln|potter/);
  const counted = await weir.page("counted");
  assert.equal(counted.body, '["state","n"]\n["closed",200]\n["open",400]');
  assert.deepEqual(await weir.rows({ result: counted.envelope.result, sql: count }), [[600]]);
  assert.match((await weir.page("broken")).envelope.view_failed, /nearest: title/);
  assert.ok(tokensOf((await weir.page("tight")).text) <= 300);
  assert.deepEqual(await weir.json("exempt"), tickets(600));
  const { envelope } = await weir.page("secret");
  assert.equal(envelope.result, undefined);
  assert.match(envelope.next, /never stored/);
  const tail = await weir.page("tail");
  assert.deepEqual([tail.body, tail.envelope.truncated], ["two\nthree\n", true]);
});

test("a tool that opts in takes a query in its own call, which the server never sees", async (t) => {
  const settings = '[tools."*"]\narguments = ["fields", "sql", "tail_lines"]\n';
  const texts = { list: tickets(200), log: range(9, (n) => `line ${n}\n`).join("") };
  const weir = await serve(t, { texts, writes: ["echo"], settings });
  const { properties } = (await weir.tools()).find(({ name }) => name === "list").inputSchema;
  assert.deepEqual(Object.keys(properties).sort(), ["fields", "sql", "tail_lines"]);
  assert.deepEqual((await weir.page("list", { sql: count })).lines()[1], [200]);
  assert.deepEqual((await weir.page("list", { fields: ["user.id"] })).lines().slice(0, 2), [
    ["user.id"],
    [1],
  ]);
  assert.equal((await weir.page("log", { tail_lines: 1 })).body, "line 9\n");
  assert.deepEqual((await weir.json("echo", { tail_lines: 5, word: "kept" })).params.arguments, {
    word: "kept",
  });
});
