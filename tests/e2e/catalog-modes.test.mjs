// The four ways to list tools, and calls through each.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  callsIn,
  configured,
  costOf,
  find,
  namesOf,
  outcome,
  pantry,
  reads,
  text,
  tool,
  writes,
} from "./support/catalogs.mjs";
import { connect, mock, pageOf, readPages, scratch, textOf } from "./support/weir.mjs";

const modes = ["full", "lean", "merged", "search"];
const wrap = (t, mode, options) => connect(t, ["--catalog", mode, "--", ...mock(options)]);
const actionsOf = (listed) => listed.inputSchema.properties?.action?.enum ?? [];

function modeOf(tools) {
  if (namesOf(tools).includes("call_read")) return "search";
  if (tools.some((listed) => actionsOf(listed).length > 0)) return "merged";
  return namesOf(tools).includes("find_tools") ? "lean" : "full";
}

/** Calls a wrapped server's tool by whatever route the list offers. */
async function callAsListed(client, name, args) {
  const tools = await client.tools();
  if (modeOf(tools) === "search") {
    const [{ via }] = await find(client, { query: name });
    return client.json(via, { name, arguments: args });
  }
  const family = tools.find((listed) => actionsOf(listed).includes(name));
  return family ? client.json(family.name, { action: name, ...args }) : client.json(name, args);
}

test("the mildest mode that fits the budget is taken", async (t) => {
  const taken = [];
  for (const budget of [6000, 3200, 2100, 1500]) {
    const servers = { a: mock({ tools: pantry(5) }), b: mock({ tools: pantry(5) }) };
    const tools = await (await connect(t, configured(servers, `[catalog]\nbudget = ${budget}`))).tools();
    assert.ok(costOf(tools) <= budget, `${costOf(tools)} tokens in a budget of ${budget}`);
    taken.push(modeOf(tools));
  }
  assert.deepEqual(taken, modes);
});

test("one wrapped server keeps its names, and a host that searches gets everything", async (t) => {
  const tools = pantry(40);
  const wrapped = await (await connect(t, ["--", ...mock({ tools })])).tools();
  assert.deepEqual(namesOf(wrapped), [...namesOf(tools), "find_tools", "read_result"]);
  const two = configured({ a: mock({ tools }), b: mock({ tools }) });
  const searching = await (await connect(t, two, { host: "claude-code" })).tools();
  assert.equal(searching.length, 2 * tools.length + 1);
  assert.equal(searching[0].description, tools[0].description);
});

for (const mode of modes) {
  test(`${mode}: every tool can be called`, async (t) => {
    const tools = pantry(2);
    const client = await wrap(t, mode, { tools });
    assert.equal(modeOf(await client.tools()), mode);
    for (const { name } of tools) {
      const args = { shelf: "top", room: "cellar" };
      assert.deepEqual(await callAsListed(client, name, args), { called: name, args });
    }
  });

  test(`${mode}: an object that arrives as a string is parsed, and a string is left alone`, async (t) => {
    const pack = tool("pack", writes, { box: { $ref: "#/$defs/box" }, memo: text });
    pack.inputSchema.$defs = { box: { type: "object", properties: { w: { type: "number" } } } };
    const client = await wrap(t, mode, { tools: [pack] });
    const { args } = await callAsListed(client, "pack", { box: '{"w":3}', memo: '{"w":3}' });
    assert.deepEqual(args, { box: { w: 3 }, memo: '{"w":3}' });
  });
}

test("lean keeps rules and differences in both languages, and the original can be read", async (t) => {
  const filler =
    "Cooks have long admired how it goes about its work, and many have written to tell us so. ".repeat(2);
  const tools = [
    tool("orders_a", reads, {}, `Searches orders. ${filler}Covers the archive. Never returns drafts.`),
    tool("orders_b", reads, {}, `Searches orders. ${filler}Covers this year.`),
    tool(
      "purge",
      {},
      {},
      `清理订单。${"这是一个广受好评的工具，多年以来深受各地厨师的喜爱。".repeat(3)}此操作不可撤销。`,
    ),
  ];
  const client = await wrap(t, "lean", { tools });
  const [a, b, purge] = (await client.tools()).map(({ description }) => description);
  assert.equal(a, "Searches orders. Covers archive. Never returns drafts");
  assert.equal(b, "Searches orders. Covers this year");
  assert.equal(purge, "清理订单。此操作不可撤销");
  assert.equal((await find(client, { name: "purge" }))[0].description, tools[2].description);
});

test("a family never takes in a delete, and is annotated as its most cautious member", async (t) => {
  const key = { shelf: text, room: text };
  const tools = [
    tool("jar_get", { ...reads, openWorldHint: false }, key),
    tool("jar_list", reads, key),
    tool("jar_delete", { destructiveHint: true }, key),
    ...["pot_get", "pot_list", "pot_delete"].map((name) => tool(name, undefined, key)),
  ];
  const listed = await (await wrap(t, "merged", { tools })).tools();
  const families = listed.filter((one) => actionsOf(one).length > 0);
  assert.deepEqual(families.map(actionsOf), [
    ["jar_get", "jar_list"],
    ["pot_get", "pot_list"],
  ]);
  assert.deepEqual(
    families.map(({ annotations: { readOnlyHint, openWorldHint } }) => [readOnlyHint, openWorldHint]),
    [
      [true, true],
      [false, true],
    ],
  );
  assert.ok(namesOf(listed).includes("jar_delete") && namesOf(listed).includes("pot_delete"));
});

test("a family's schema is flat, and each action's required arguments are checked", async (t) => {
  const log = join(scratch(), "log");
  const tools = [
    tool("cup_get", reads, { id: text, size: { type: "integer", description: "Millilitres" } }),
    tool("cup_find", reads, { word: text, size: { ...text, description: "Either tall or short" } }),
  ];
  const settings = '[catalog]\nmode = "merged"\n[families.cups]\ntools = ["cup_*"]';
  const client = await connect(t, configured({ only: mock({ tools, log }) }, settings));
  const [{ name, inputSchema }] = await client.tools();
  assert.deepEqual(Object.keys(inputSchema).sort(), ["properties", "required", "type"]);
  assert.deepEqual(inputSchema.properties.size.anyOf, [
    { type: "integer", description: "For get. Millilitres" },
    { type: "string", description: "For find. Either tall or short" },
  ]);
  assert.match(await outcome(client, name, { action: "cup_get", word: "tea", size: 3 }), /`id`.*required/);
  assert.match(await outcome(client, name, { action: "cup_get", id: "1", size: "tall" }), /`size`/);
  assert.match(await outcome(client, name, { action: "cup_smash" }), /one of: cup_get, cup_find/);
  assert.deepEqual(callsIn(log), []);
  const { args } = await client.json(name, { action: "cup_find", word: "tea", size: "tall", id: null });
  assert.deepEqual(args, { word: "tea", size: "tall" });
});

test("users write descriptions and families, and pin tools", async (t) => {
  const servers = {
    a: mock({ tools: [tool("weigh", reads), tool("melt", {}), tool("stir", writes)] }),
    b: mock({ tools: [tool("count", reads)] }),
  };
  const settings = `[families.measure]\ndescription = "Sizes things up"\ntools = ["weigh", "count", "melt"]
[tools.a_stir]\npin = true\ndescription = "Agitates the cauldron."`;
  const merged = await connect(t, [...configured(servers, settings), "--catalog", "merged"]);
  const listed = await merged.tools();
  assert.deepEqual(namesOf(listed), ["measure", "a_melt", "a_stir", "find_tools", "read_result"]);
  assert.match(listed[0].description, /^Sizes things up/);
  assert.equal((await merged.json("measure", { action: "b_count" })).called, "count");

  const search = await connect(t, [...configured(servers, settings), "--catalog", "search"]);
  const [pinned] = await search.tools();
  assert.deepEqual([pinned.name, pinned.description], ["a_stir", "Agitates the cauldron."]);
  assert.equal((await search.json("a_stir")).called, "stir");
  assert.equal((await find(search, { query: "cauldron" }))[0].name, "a_stir");
});

test("a call that lacks an argument gets the definition and never reaches the server", async (t) => {
  const log = join(scratch(), "log");
  const client = await wrap(t, "search", { tools: [tool("paint", writes, { hue: text })], log });
  const refusal = await client.call("call_write", { name: "paint", arguments: {} });
  assert.equal(refusal.isError, true);
  assert.match(textOf(refusal), /`hue`.*\n.*"inputSchema"/);
  assert.match(await outcome(client, "call_write", { name: "paint", hue: "red" }), /inside `arguments`/);
  assert.match(await outcome(client, "call_write", { name: "piant" }), /Nearest: paint/);
  assert.deepEqual(callsIn(log), []);
  const { args } = await client.json("call_write", { name: "paint", arguments: '{"hue":\n"red"}' });
  assert.deepEqual(args, { hue: "red" });
});

test("hundreds of tools and long instructions fit 1,500 tokens, and all can be listed", async (t) => {
  const tools = pantry(60);
  const instructions = "Keep the lids on. ".repeat(2000);
  const client = await wrap(t, "search", { tools, instructions });
  const listed = await client.tools();
  assert.ok(costOf(listed, client.greeting.instructions) <= 1500);
  assert.ok(listed.every(({ description }) => description.length <= 2048));
  assert.match(listed.find(({ name }) => name === "find_tools").description, /^Search 300 more tools/);

  const first = pageOf(await client.call("find_tools"));
  const rest = await readPages(client.call, { cursor: first.envelope.cursor });
  assert.deepEqual(namesOf([first, ...rest].flatMap((page) => page.lines())), namesOf(tools));
});

test("search crosses languages and forgives typos, and its best hit is ready to call", async (t) => {
  const tools = [
    ...pantry(4),
    tool("get_forecast", reads, { city: text }, "The weather in a city."),
    tool("fs_yj", writes, { to: text }, "发送邮件给同事。"),
  ];
  const client = await wrap(t, "search", { tools });
  for (const [query, name, via] of [
    ["明天天气怎么样", "get_forecast", "call_read"],
    ["waether", "get_forecast", "call_read"],
    ["send an email", "fs_yj", "call_write"],
    ["erase a jarba", "delete_jarba", "call_risky"],
  ]) {
    const [best] = await find(client, { query });
    assert.deepEqual([best.name, best.via], [name, via], query);
    assert.deepEqual(best.inputSchema.required, tools.find((one) => one.name === name).inputSchema.required);
  }
  assert.equal((await find(client, { query: "zzzzqq" })).length, tools.length);
});

test("a call tool answers a question about the result in one call", async (t) => {
  const client = await wrap(t, "search", {});
  const call = {
    name: "list_parts",
    arguments: { limit: 120, bare: true },
    sql: "SELECT sum(id) AS n FROM t",
  };
  assert.deepEqual(pageOf(await client.call("call_read", call)).lines(), [["n"], [7260]]);
});
