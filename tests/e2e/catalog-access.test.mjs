// Which tools can be reached: risk classes, allow and deny lists, toolsets and phases.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  callsIn,
  configured,
  find,
  namesOf,
  outcome,
  reads,
  text,
  tool,
  writes,
} from "./support/catalogs.mjs";
import { connect, mock, runWeir, scratch, scratchFile, textOf, until } from "./support/weir.mjs";

const callTools = ["call_read", "call_write", "call_risky"];

test("each call tool runs only what its name promises, unless the user reclassifies", async (t) => {
  const log = join(scratch(), "log");
  const tools = [tool("peek", reads), tool("note", writes), tool("shred"), tool("sniff"), tool("fib", reads)];
  const settings = '[catalog]\nmode = "search"\n[tools.sniff]\nrisk = "read"\n[tools.fib]\nrisk = "risky"';
  const client = await connect(t, configured({ only: mock({ tools, log }) }, settings));
  const ran = [];
  for (const route of callTools) {
    const before = callsIn(log).length;
    for (const { name } of tools) await client.call(route, { name });
    ran.push(callsIn(log).slice(before));
  }
  assert.deepEqual(ran, [["peek", "sniff"], ["peek", "note", "sniff"], namesOf(tools)]);
  assert.deepEqual(
    (await client.tools())
      .slice(0, 3)
      .map(({ annotations }) => [annotations.readOnlyHint, annotations.destructiveHint]),
    [
      [true, false],
      [false, false],
      [false, true],
    ],
  );
});

const key = { shelf: text, room: text };
const jars = ["jar_get", "jar_list", "jar_melt"].map((name) => tool(name, reads, key, "Looks at a jar."));

/** Tries `jar_melt` of the server `a` by every name and route. */
async function assertUnreachable(client, log) {
  const listed = await client.tools();
  const args = { shelf: "top", room: "cellar" };
  for (const name of ["jar_melt", "a_jar_melt"]) {
    await outcome(client, name, args);
    for (const route of new Set([...callTools, ...namesOf(listed)])) {
      await outcome(
        client,
        route,
        callTools.includes(route) ? { name, arguments: args } : { action: name, ...args },
      );
    }
  }
  const shown = [JSON.stringify(listed)];
  for (const lookUp of [{}, { query: "melt a jar" }, { name: "jar_melt" }, { name: "a" }]) {
    shown.push(await outcome(client, "find_tools", lookUp));
  }
  assert.doesNotMatch(shown.join("\n"), /melt/);
  assert.ok(!callsIn(log).includes("jar_melt"));
  assert.match(await outcome(client, "call_read", { name: "jar_get", arguments: args }), /"called"/);
}

for (const flags of [
  ...["full", "lean", "merged", "search"].map((mode) => ["--catalog", mode]),
  ["--transparent"],
  ["--select", "melt a jar"],
]) {
  test(`a denied tool is unreachable with ${flags.join(" ")}`, async (t) => {
    const log = join(scratch(), "log");
    const server = mock({ tools: jars, log });
    const others = `[tools.jar_melt]\npin = true\n[families.jars]\ntools = ["jar_*"]`;
    for (const source of [["--", ...server], configured({ a: server, b: mock({ tools: [] }) }, others)]) {
      await assertUnreachable(await connect(t, [...flags, "--deny", "*melt", ...source]), log);
    }
  });
}

for (const [how, settings] of Object.entries({
  "an allow list": '[catalog]\nallow = ["*_get", "*_list"]',
  "a server's deny list": 'deny = ["jar_melt"]',
  "a toolset": '[catalog]\ntoolset = "safe"\n[toolsets]\nsafe = ["a_jar_get", "a_jar_list"]',
  "a deny list, in a phase": '[catalog]\ndeny = ["a_jar_melt"]\n[[phases]]\nname = "all"\ntools = ["*"]',
})) {
  test(`a tool left out by ${how} is unreachable`, async (t) => {
    const log = join(scratch(), "log");
    const servers = { b: mock({ tools: [] }), a: mock({ tools: jars, log }) };
    await assertUnreachable(await connect(t, configured(servers, settings)), log);
  });
}

test("a tool that the host's own file excludes is unreachable", async (t) => {
  const log = join(scratch(), "log");
  const [command, ...args] = mock({ tools: jars, log });
  const file = JSON.stringify({ mcpServers: { a: { command, args, excludeTools: ["jar_melt"] } } });
  await assertUnreachable(await connect(t, ["--config", scratchFile("settings.json", file)]), log);
});

test("--toolset picks a group, and a wrong name gets the right ones", async (t) => {
  const servers = { a: mock({ tools: jars }), b: mock({ tools: [tool("weigh", reads)] }) };
  const config = configured(servers, '[toolsets]\nlooking = ["jar_get"]\nweighing = ["b_*"]');
  const client = await connect(t, [...config, "--toolset", "weighing"]);
  assert.deepEqual(namesOf(await client.tools()), ["b_weigh", "read_result"]);
  const { status, stderr } = runWeir(["tools", ...config, "--toolset", "loking"]);
  assert.notEqual(status, 0);
  assert.match(stderr, /looking/);
});

function phased(more = "") {
  const tools = [
    tool("plan", reads),
    tool("approve", writes),
    tool("veto", writes),
    tool("ship", writes, { to: text }),
  ];
  const results = { veto: { isError: true, content: [{ type: "text", text: "no" }] } };
  return configured(
    { only: mock({ tools, results }) },
    `[[phases]]\nname = "prepare"\ntools = ["plan", "approve", "veto"]
[[phases]]\nname = "deliver"\ntools = ["ship"]\nafter = ["approve", "veto"]\n${more}`,
  );
}

test("a phase is entered by a call or by a success, and its tools run at once", async (t) => {
  const client = await connect(t, phased());
  const listed = await client.tools();
  assert.deepEqual(namesOf(listed).slice(0, 4), ["plan", "approve", "veto", "enter_phase"]);
  const definition = /"name":"ship","via":"call_write".*"inputSchema"/;
  assert.match(await outcome(client, "enter_phase", { phase: "deliver" }), definition);
  assert.doesNotMatch(await outcome(client, "veto"), /ship/);
  const approved = textOf(await client.call("approve"));
  assert.match(approved, /^\{"called":"approve"/);
  assert.match(approved, definition);
  assert.equal((await client.json("call_write", { name: "ship", arguments: { to: "Oslo" } })).called, "ship");
  assert.equal((await find(client, { query: "ship" }))[0].name, "ship");
  assert.deepEqual(await client.tools(), listed);
  assert.deepEqual(client.notifications("tools/list_changed"), []);
});

test("phases change the list only if asked, and only where the protocol allows", async (t) => {
  const config = phased("[catalog]\nphases_change_list = true");
  const legacy = await connect(t, config);
  await legacy.call("approve");
  await until(() => legacy.notifications("tools/list_changed").length === 1);
  assert.equal((await legacy.tools())[0].name, "ship");

  const modern = await connect(t, config, { revision: "2026-07-28" });
  await modern.call("approve");
  assert.equal((await modern.tools())[0].name, "plan");
});
