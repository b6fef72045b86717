// Many servers behind one weir: where they come from, how they start, and how their lists are joined.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { configured, costOf, find, logged, namesOf, outcome, reads, tool } from "./support/catalogs.mjs";
import { connect, mock, official, runWeir, scratch, scratchFile, until } from "./support/weir.mjs";

const offering = (...names) => mock({ tools: names.map((name) => tool(name, reads)) });
const starts = (log) => logged(log).filter(({ started }) => started).length;

test("hosts' files are read as they are", () => {
  const [node, script, options] = offering("peek");
  const command = JSON.stringify(node);
  const args = (variable) => JSON.stringify([script, variable]);
  const files = {
    ".mcp.json": `\uFEFF{"mcpServers": {\r\n"a": {"command": ${command}, "args": ${args(`\${OPTIONS}`)}},\r
      "b": {"command": "\${UNSET:-${node}}", "args": ${args(options)}}, "off": {"command": "x", "disabled": true}}}`,
    "mcp.json": `{ // Mine.\n"servers": {"a": {"type": "stdio", "command": ${command}, "args": ${args(`\${env:OPTIONS}`)},},
      /* "off": {"command": "x"}, */ "b": {"command": ${command}, "args": ${args(options)}}}, "inputs": []}`,
    "settings.json": `{"mcp": {"excluded": ["off"]}, "mcpServers": {"off": {"command": "x"},
      "a": {"command": ${command}, "args": ${args("$OPTIONS")}}, "b": {"command": ${command}, "args": ${args(options)}}}}`,
    "opencode.jsonc": `{"mcp": {"off": {"type": "local", "command": ["x"], "enabled": false},
      "a": {"type": "local", "command": ${JSON.stringify([node, script, "{env:OPTIONS}"])}},
      "b": {"type": "local", "command": ${JSON.stringify([node, script, options])}}}}`,
    "config.toml": `model = "m" # Mine.\n[mcp_servers.off]\ncommand = "x"\nenabled = false
      ${["a", "b"].map((name) => `[mcp_servers.${name}]\ncommand = ${command}\nargs = ${args(options)}`).join("\n")}`,
  };
  for (const [name, content] of Object.entries(files)) {
    const path = scratchFile(name, content);
    for (const config of [path, scratchFile("weir.toml", `import = ["${path}"]`)]) {
      const { stdout, stderr } = runWeir(["tools", "--json", "--config", config], {
        env: { OPTIONS: options },
      });
      assert.equal(stderr, "", name);
      assert.deepEqual(namesOf(JSON.parse(stdout).tools), ["a_peek", "b_peek", "read_result"], name);
    }
  }
});

test("servers start side by side", async (t) => {
  // Neither starts until the other has been launched.
  const folder = scratch();
  const waiting = (own, other) => [
    "sh",
    "-c",
    `touch ${folder}/${own}; until [ -e ${folder}/${other} ]; do sleep 0.05; done; exec "$@"`,
    "sh",
    ...offering("peek"),
  ];
  const client = await connect(t, configured({ a: waiting("a", "b"), b: waiting("b", "a") }));
  assert.deepEqual(namesOf(await client.tools()), ["a_peek", "b_peek", "read_result"]);
});

test("with a cached catalog, a server starts on its first use", async (t) => {
  const logs = { a: join(scratch(), "log"), b: join(scratch(), "log") };
  const tools = [tool("peek", reads)];
  const config = configured({ a: mock({ tools, log: logs.a }), b: mock({ tools, log: logs.b }) });
  const first = await connect(t, config);
  const listed = await first.tools();
  await first.close();

  const second = await connect(t, config, { home: first.home });
  assert.deepEqual(await second.tools(), listed);
  assert.equal((await find(second, { query: "peek" })).length, 2);
  assert.equal((await second.json("b_peek")).called, "peek");
  assert.deepEqual([starts(logs.a), starts(logs.b)], [1, 2]);
});

test("a cached catalog that is out of date is corrected when its server starts", async (t) => {
  const server = offering("peek");
  const config = configured({ a: server, b: offering("poke") });
  const first = await connect(t, config);
  await first.tools();
  await first.close();
  writeFileSync(server.at(-1), JSON.stringify({ tools: [tool("peek", reads), tool("weigh", reads)] }));

  const second = await connect(t, config, { home: first.home });
  await second.tools();
  await second.call("a_peek");
  await until(() => second.notifications("tools/list_changed").length > 0);
  assert.ok(namesOf(await second.tools()).includes("a_weigh"));
});

test("a missing server and a silent one are named, and take no other with them", async (t) => {
  const servers = { good: offering("peek"), gone: ["no-such-program"], mute: mock({ silent: true }) };
  const client = await connect(t, [...configured(servers, "timeout = 1"), "--catalog", "search"]);
  assert.equal((await client.json("call_read", { name: "good_peek" })).called, "peek");
  const { description } = (await client.tools()).find(({ name }) => name === "find_tools");
  assert.match(description, /gone \(unavailable\).*mute \(unavailable\)/s);
  assert.match(await outcome(client, "call_read", { name: "gone_peek" }), /no-such-program/);
  assert.match(client.stderr, /gone/);
  assert.match(client.stderr, /mute/);
});

test("names are legal, unique and short, and lead to the right tool", async (t) => {
  const odd = ["find", "a.b", "a_b", "查询", "x".repeat(70), `${"x".repeat(69)}y`, "find_tools"];
  const servers = { one: offering(...odd), '"my server"': offering("find"), one_a: offering("b") };
  const client = await connect(t, [...configured(servers), "--catalog", "full"]);
  const names = namesOf(await client.tools()).slice(0, -1);
  const called = [];
  for (const name of names) {
    assert.match(name, /^[A-Za-z0-9_-]{1,48}$/);
    called.push((await client.json(name)).called);
  }
  assert.equal(new Set(names).size, names.length);
  assert.deepEqual(called.sort(), [...odd, "find", "b"].sort());
});

for (const mode of ["full", "search"]) {
  test(`${mode}: the list is the same whichever server is first, and after a restart`, async (t) => {
    const lists = [];
    for (const [a, b] of [
      [0, 300],
      [300, 0],
    ]) {
      const servers = [
        ["a", mock({ delay: a })],
        ["b", mock({ delay: b })],
      ];
      const config = configured(Object.fromEntries(a === 0 ? servers : servers.reverse()));
      const client = await connect(t, [...config, "--catalog", mode]);
      lists.push(JSON.stringify(await client.tools()));
      await find(client, { query: "echo" });
      assert.match(await outcome(client, "call_read", { name: "a_crash" }), /out of cheese/);
      await client.json("call_read", { name: "a_seen" });
      lists.push(JSON.stringify(await client.tools()));
      assert.deepEqual(client.notifications("tools/list_changed"), []);
    }
    assert.equal(new Set(lists).size, 1);
  });
}

test("a tool that is added later can be found and run by a host that never lists again", async (t) => {
  const client = await connect(t, [...configured({ a: mock(), b: offering("peek") }), "--catalog", "search"]);
  await client.tools();
  await client.call("call_read", { name: "a_grow", arguments: { name: "weigh" } });
  const { name, via } = await until(async () =>
    (await find(client, { query: "weigh" })).find((hit) => hit.name === "a_weigh"),
  );
  assert.equal((await client.json(via, { name })).called, "weigh");
});

test("a server's paged list is read to its end, and a cursor that repeats is reported", async (t) => {
  const tools = [..."vwxyz"].map((name) => tool(name, reads));
  const servers = { a: mock({ tools, pageSize: 2 }), b: mock({ tools, pageSize: 2, repeatCursor: true }) };
  const client = await connect(t, configured(servers));
  const { tools: listed, nextCursor } = await client.request("tools/list");
  assert.deepEqual(namesOf(listed), ["a_v", "a_w", "a_x", "a_y", "a_z", "b_v", "b_w", "read_result"]);
  assert.equal(nextCursor, undefined);
  await until(() => /b: .*cursor/.test(client.stderr));
});

test("instructions share the budget, end at a sentence, and can be read whole", async (t) => {
  const long = "## Lids\nKeep the lids on.\n".repeat(150);
  const tools = [tool("peek", reads)];
  const config = configured({
    a: mock({ tools, instructions: long }),
    b: mock({ tools, instructions: "Mind the step." }),
  });
  // A slow start would leave the greeting without them.
  const home = scratch();
  assert.equal(runWeir(["tools", ...config], { home }).status, 0);
  const client = await connect(t, config, { home });
  const { instructions } = client.greeting;
  assert.ok(countTokens(instructions) <= 1000 && costOf(await client.tools(), instructions) <= 4000);
  assert.match(instructions, /lids on\.\n\n\[b\] Mind the step\.\n\n.*find_tools/);
  assert.equal((await find(client, { name: "a" }))[0].instructions, long);
});

test("prompts and resources are joined, paged within budget, and read from their own server", async (t) => {
  const server = (label) =>
    mock({
      label,
      prompts: [{ name: "greet" }],
      resources: ["note://shared", ...Array.from({ length: 150 }, (_, i) => `${label}://${i}`)].map(
        (uri) => ({
          uri,
          name: uri,
        }),
      ),
      templates: [{ uriTemplate: `${label}-day://{date}`, name: "day" }],
    });
  const client = await connect(t, [...configured({ a: server("a"), b: server("b") }), "--budget", "1000"]);
  const uris = [];
  let cursor;
  do {
    const page = await client.request("resources/list", { cursor });
    assert.ok(countTokens(JSON.stringify(page.resources)) <= 1000);
    uris.push(...page.resources.map(({ uri }) => uri));
    cursor = page.nextCursor;
  } while (cursor);
  assert.equal(new Set(uris).size, 302);

  const read = async (uri) => (await client.request("resources/read", { uri })).contents[0].text;
  const shared = await Promise.all(uris.filter((uri) => uri.endsWith("shared")).map(read));
  assert.deepEqual(shared, ["note://shared of a", "note://shared of b"]);
  assert.equal(await read("b://7"), "b://7 of b");
  assert.equal(await read("b-day://monday"), "b-day://monday of b");

  assert.deepEqual(namesOf((await client.request("prompts/list")).prompts), ["a_greet", "b_greet"]);
  const { messages } = await client.request("prompts/get", { name: "b_greet" });
  assert.equal(messages[0].content.text, "greet of b");
  const { completion } = await client.request("completion/complete", {
    ref: { type: "ref/prompt", name: "b_greet" },
    argument: { name: "who", value: "" },
  });
  assert.deepEqual(completion.values, ["greet of b"]);
});

test("weir tools and weir call drive real servers from a shell", () => {
  const folder = scratch();
  const config = [
    ...configured({ files: official("filesystem", folder), demo: official("everything") }),
    "--catalog",
    "search",
  ];
  const home = scratch();
  const call = (name, args) => runWeir(["call", name, JSON.stringify(args), ...config], { home });
  assert.match(runWeir(["tools", ...config], { home }).stdout, /files \(\d+\)/);
  assert.match(call("find_tools", { query: "save a file" }).stdout, /"files_write_file","via":"call_risky"/);
  const write = { name: "files_write_file", arguments: { path: join(folder, "a.txt"), content: "tea" } };
  assert.equal(call("call_read", write).status, 1);
  assert.equal(call("call_risky", write).status, 0);
  const read = call("call_read", { name: "files_read_text_file", arguments: { path: write.arguments.path } });
  assert.match(read.stdout, /^tea/);
});
