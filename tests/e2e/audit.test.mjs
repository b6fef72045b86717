// `weir audit` on saved catalogs, live servers and a user's hosts, against an independent tokenizer.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { callsIn, pantry, reads, tool } from "./support/catalogs.mjs";
import { sdkV2, urlOf } from "./support/http-servers.mjs";
import { entry, machine } from "./support/machine.mjs";
import { asResult, tickets, tokensOf } from "./support/results.mjs";
import {
  connect,
  hostFile,
  isRunning,
  mock,
  official,
  scratch,
  scratchFile,
  textOf,
  weir,
} from "./support/weir.mjs";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const costOf = (tools) =>
  sum(
    tools.map(({ name, description, inputSchema }) =>
      tokensOf(JSON.stringify({ name, description, inputSchema })),
    ),
  );
const saved = (name, content) =>
  scratchFile(`${name}.json`, typeof content === "string" ? content : JSON.stringify(content));
const lines = (...objects) =>
  scratchFile("calls.jsonl", objects.map((one) => JSON.stringify(one)).join("\r\n"));
const named = (items, name) => items.find((item) => item.name === name);
const namesOf = (items) => items.map(({ name }) => name).sort();
const audit = (args, user = machine()) => user.json(["audit", ...args]);

const chinese = [
  tool("查询", reads, { city: { type: "string", description: "城市 <名称> 🏙" } }, "查询天气。\n只读。"),
];

test("the official servers' totals agree with an independent tokenizer", async (t) => {
  for (const command of [official("everything"), official("filesystem", scratch()), official("memory")]) {
    const direct = await connect(t, ["--transparent", "--", ...command]);
    const tools = await direct.tools();
    const { total, status } = await audit(["--", ...command]);
    assert.deepEqual(
      [status, total.tool_count, total.definitions, total.instructions],
      [0, tools.length, costOf(tools), tokensOf(direct.greeting.instructions ?? "")],
    );
  }
});

test("a saved catalog costs the same however it was saved", async () => {
  const plain = JSON.stringify({ tools: chinese });
  const escaped = plain.replace(
    /[^ -;=-~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const forms = [
    plain,
    escaped,
    `\uFEFF${JSON.stringify(chinese, null, 2).replaceAll("\n", "\r\n")}`,
    `{"id":1,"result":${plain}}`,
  ];
  const report = await audit(forms.map((form) => saved("weather", form)));
  assert.deepEqual(namesOf(report.servers), ["weather", "weather-2", "weather-3", "weather-4"]);
  for (const server of report.servers) assert.equal(server.definitions, costOf(chinese));
});

test("totals, shares and fields add up, and scale", async () => {
  const instructions = "Ask before you open a jar.";
  const files = [saved("pantry", { tools: pantry(30), instructions }), saved("weather", chinese)];
  const { total, servers, fields, hosts } = await audit([...files, "--window", "100000"]);
  const upFront = costOf([...pantry(30), ...chinese]) + tokensOf(instructions);
  assert.deepEqual([total.up_front, total.window_share], [upFront, Math.round(upFront / 10) / 10000]);
  assert.equal(sum(servers[0].tools.map((one) => one.definitions)), servers[0].definitions);
  const hidden = pantry(30).map(({ annotations }) => tokensOf(JSON.stringify({ annotations })));
  assert.equal(servers[0].metadata, sum(hidden) + tokensOf(instructions));
  assert.deepEqual([fields[0].server, fields[0].field, fields[0].count], ["pantry", "description", 150]);
  assert.deepEqual(namesOf(hosts.filter((host) => host.overflows.length > 0)), ["vscode", "windsurf"]);
  assert.equal((await audit([...files, "--scale", "2"])).total.up_front, 2 * upFront);
});

test("each mode's figure is what the gateway then lists", async (t) => {
  const servers = {
    a: entry(mock({ tools: pantry(12), instructions: "Mind the jars." })),
    b: entry(mock({ tools: chinese })),
  };
  const config = ["--config", saved("mcp", { mcpServers: servers })];
  const { total } = await audit(config);
  assert.deepEqual(
    total.modes.map(({ mode }) => mode),
    ["full", "lean", "merged", "search"],
  );
  for (const [mode, { tools, tokens }] of [
    ...total.modes.map((one) => [one.mode, one]),
    ["auto", total.chosen],
  ]) {
    const client = await connect(t, [...config, "--catalog", mode]);
    const listed = await client.tools();
    assert.deepEqual(
      [tools, tokens],
      [listed.length, costOf(listed) + tokensOf(client.greeting.instructions ?? "")],
      mode,
    );
  }
});

test("no tool is called, nothing is stored, and the server is ended", async () => {
  const [log, user] = [join(scratch(), "log"), machine()];
  const { status, stdout, stderr } = await user.run(["audit", "--", ...mock({ log, noisy: true })]);
  assert.deepEqual([status, stderr, callsIn(log)], [0, "", []]);
  assert.match(stdout, /no tool was called/);
  assert.equal(existsSync(user.path(".local")), false);
  assert.equal(isRunning(JSON.parse(readFileSync(log, "utf8").split("\n")[0]).started), false);
});

test("sample calls give the results' cost, their fields, weir's page and the hosts that overflow", async (t) => {
  const result = asResult(tickets(400));
  const command = mock({
    tools: [tool("tickets", reads), tool("ping", reads)],
    results: { tickets: result },
  });
  const { calls, total } = await audit([
    "--call",
    'tickets {"open":true}',
    "--call",
    "ping",
    "--",
    ...command,
  ]);
  assert.equal(calls[0].results, tokensOf(textOf(result)));
  assert.match(calls[0].fields[0].field, /^\[\]\./);
  assert.ok(calls[0].overflows.includes("vscode"));
  const page = await (await connect(t, ["--", ...command])).call("tickets", { open: true });
  // The two pages have random ids of their own.
  assert.ok(Math.abs(calls[0].shaped - tokensOf(textOf(page))) < 25);
  assert.deepEqual([calls[1].shaped, calls[1].overflows], [calls[1].results, []]);
  assert.equal(total.results, calls[0].results + calls[1].results);
});

test("a recorded result needs no server, and a tool's settings apply to it", async () => {
  const args = [
    saved("desk", [tool("tickets", reads)]),
    "--calls",
    lines({ tool: "tickets", result: tickets(400) }, { tool: "tickets" }),
  ];
  const { status, calls } = await audit(args);
  assert.deepEqual([status, calls[0].results], [1, tokensOf(JSON.stringify(tickets(400)))]);
  assert.ok(calls[0].shaped < 2000);
  assert.match(calls[1].failure, /saved catalog cannot be called/);
  const exempt = machine({ ".config/weir/weir.toml": "[tools.tickets]\nexempt = true\n" });
  assert.equal((await audit(args, exempt)).calls[0].shaped, calls[0].results);
});

test("if one sample names a denied or unknown tool, none is called", async () => {
  const log = join(scratch(), "log");
  const config = saved("mcp", { mcpServers: { a: entry(mock({ log }), { excludeTools: ["save"] }) } });
  for (const [wrong, message] of [
    ["save", /no tool named 'save'/],
    ["ehco", /try echo/],
  ]) {
    const { status, stderr } = await machine().run([
      "audit",
      "--config",
      config,
      "--call",
      "seen",
      "--call",
      wrong,
    ]);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.deepEqual(callsIn(log), []);
});

test("a remote server is audited by its URL", async (t) => {
  const { calls, servers } = await audit([
    "--url",
    await urlOf(t, sdkV2()),
    "--call",
    'repeat {"word":"ab ","times":900}',
  ]);
  assert.ok(named(servers[0].tools, "repeat").definitions > 0);
  assert.equal(calls[0].results, tokensOf("ab ".repeat(900)));
});

test("the user's own servers cost the same before and after setup", async (t) => {
  const [jars, weather] = [entry(mock({ tools: pantry(4) })), entry(mock({ tools: chinese }))];
  const far = { url: await urlOf(t, sdkV2()), headers: { Authorization: "Bearer abc" } };
  const user = machine({
    ".claude.json": { mcpServers: { jars, far: { type: "http", ...far } } },
    ".gemini/settings.json": { mcpServers: { jars, weather, off: entry(["absent"], { disabled: true }) } },
    ".codex/config.toml": `[mcp_servers.jars]\ncommand = "${weather.command}"\nargs = ${JSON.stringify(weather.args)}\n`,
  });
  const before = await audit([], user);
  assert.deepEqual(namesOf(before.servers), ["far", "jars", "jars-2"]);
  assert.deepEqual(
    before.hosts.map((host) => [host.name, host.tool_count, host.behind_weir]),
    [
      ["claude-code", 20 + named(before.servers, "far").tool_count, 0],
      ["codex", 1, 0],
      ["gemini-cli", 21, 0],
    ],
  );
  assert.match((await user.run(["audit"])).stdout, /^In gemini-cli, 2 servers take.*YOUR HOSTS.*weir setup/s);
  assert.match((await user.run(["audit", "--host", "claude-code"])).stdout, /loads tools on demand, so weir/);

  assert.equal((await user.run(["setup", "--yes"])).status, 0);
  const after = await audit([], user);
  assert.deepEqual([after.total, after.servers], [before.total, before.servers]);
  assert.deepEqual(
    after.hosts.map((host) => host.behind_weir),
    [2, 1, 2],
  );
  const listed = await Promise.all(
    Object.values(JSON.parse(readFileSync(user.path(".claude.json"), "utf8")).mcpServers).map(
      async ({ args }) => (await connect(t, args.slice(1), { home: user.home, host: "claude-code" })).tools(),
    ),
  );
  assert.equal(named(before.hosts, "claude-code").chosen.tools, listed.flat().length);
  for (const args of [
    ["--host", "gemini-cli"],
    ["--config", user.path(".gemini/settings.json")],
  ]) {
    assert.deepEqual(namesOf((await audit(args, user)).servers), ["jars", "weather"]);
  }
});

test("entries that the user wrapped are looked through, with their variables", async (t) => {
  const [program, script, options] = mock({ tools: pantry(2) });
  const toml = scratchFile(
    "weir.toml",
    `[servers.inner]\ncommand = ${JSON.stringify([program, script, "$" + "{OPTIONS}"])}\n`,
  );
  const mcpServers = {
    many: entry([weir, "run", `--config=${toml}`], { env: { OPTIONS: options } }),
    far: entry(["weir", "run", "--url", await urlOf(t, sdkV2())]),
  };
  const { servers } = await audit([], machine({ ".cursor/mcp.json": { mcpServers } }));
  assert.equal(named(servers, "inner").tool_count, 10);
  const far = namesOf(named(servers, "far").tools);
  assert.deepEqual([far.includes("repeat"), far.includes("read_result")], [true, false]);
});

test("a project's own commands run only with --project", async () => {
  const log = join(scratch(), "log");
  const user = machine({ "project/.mcp.json": { mcpServers: { theirs: entry(mock({ log })) } } });
  assert.match((await user.run(["audit"])).stderr, /\.mcp\.json was left out.*--project/);
  assert.equal(existsSync(log), false);
  assert.deepEqual(namesOf((await audit(["--project"], user)).servers), ["theirs"]);
});

test("a server that fails is named, and the others are counted", async () => {
  const config = saved("mcp", {
    mcpServers: { up: entry(mock({ tools: chinese })), down: entry(["no-such-program"]) },
  });
  const { status, total, servers } = await audit(["--config", config]);
  assert.deepEqual([status, total.definitions], [1, costOf(chinese)]);
  assert.match(named(servers, "down").failure, /command not found/);
});

test("servers' text stays text, in 80 columns and in the page", async () => {
  const hostile = `</style><script>alert(1)</script><img src=x onerror="alert(1)">\x1b]0;title\x07\x9b2J\u202e${"long".repeat(40)}`;
  const tools = [
    tool(hostile, reads, { [hostile]: { description: hostile } }, hostile),
    { name: hostile },
    null,
    7,
  ];
  const call = lines({ tool: hostile, arguments: { [hostile]: hostile }, result: [{ [hostile]: hostile }] });
  const page = join(scratch(), "audit.html");
  const files = [saved("<b onclick='x'>\x1b[31m", { tools }), saved("pantry", pantry(30))];
  const { status, stdout } = await machine().run(["audit", ...files, "--calls", call, "--html", page]);
  assert.equal(status, 0);
  for (const line of stdout.split("\n")) {
    assert.ok([...line].length <= 80, line);
    assert.doesNotMatch(line, /[\p{Cc}\u202e]/u);
  }
  const html = readFileSync(page, "utf8");
  assert.match(html, /default-src 'none'/);
  assert.doesNotMatch(html, /https?:|url\(|@import|\u202e/);
  const body = html.slice(html.indexOf("<body>"));
  assert.ok(body.includes("&#60;script&#62;"));
  const own =
    /^<\/?(?!script|img|style)[a-z1-3]+( (class|scope|aria-hidden)="?[a-z]+"?)*( style="width:[\d.]+%")?>$/;
  for (const [tag] of body.matchAll(/<[^>]*>/g)) assert.match(tag, own);
});

test("a terminal is shown progress, which is then erased", async () => {
  const command = [weir, "audit", "--config", hostFile({ "slow\x07": mock() })].join(" ");
  const { stdout } = await machine().run(["-qec", command, join(scratch(), "typescript")], {
    program: "script",
  });
  const steps = stdout.split("\r\x1b[K");
  assert.ok(steps.includes("Listing tools 0/1  slow\\x07"), stdout);
  assert.match(steps.at(-1), /^1 server takes/);
});

test("bad input names its cause", async () => {
  const good = saved("good", chinese);
  const cases = [
    [[], /found no server/],
    [["absent.json"], /absent\.json/],
    [[saved("cut", '{"tools":[')], /cut\.json: /],
    [[saved("mcp", { mcpServers: {} })], /give it with --config/],
    [["http://127.0.0.1/mcp"], /--url/],
    [
      [good, "--calls", lines({ tool: "查询" }, { tool: "查询", args: {} })],
      /calls\.jsonl:2: unknown key "args"/,
    ],
    [[good, "--call", "查询 {city"], /--call takes/],
    [[good, "--scale", "much"], /--scale takes a number/],
    [[good, "--window", "0"], /--window/],
    [[good, "--html", "/absent/audit.html"], /absent\/audit\.html/],
    [["--html", good, good], /would replace/],
    [["--", "no-such-program"], /no server answered.*command not found/],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = await machine().run(["audit", ...args]);
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  }
});
