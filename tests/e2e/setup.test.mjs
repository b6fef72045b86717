// `weir setup` in a scratch home. Where it matters, the test then starts what was written, as a host would.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { test } from "node:test";
import { entry, machine as homeWith } from "./support/machine.mjs";
import { connect, environment, mock, textOf, weir } from "./support/weir.mjs";

function machine(files) {
  const { home, path } = homeWith(files);
  return {
    home,
    path,
    read: (name) => readFileSync(path(name), "utf8"),
    setup: (args, { input = "", cwd = path("project") } = {}) =>
      spawnSync(weir, ["setup", ...args], { cwd, input, env: environment(home), encoding: "utf8" }),
  };
}

const tools = (...names) => mock({ tools: names.map((name) => ({ name, inputSchema: { type: "object" } })) });
const one = { mcpServers: { kiln: entry(["kiln", "--token", "hunter2"], { env: { KEY: "hunter2" } }) } };

function start(t, { home }, { command, args, env = {} }, expand = (value) => value) {
  assert.deepEqual([command, args[0]], [realpathSync(weir), "run"]);
  const expanded = Object.entries(env).map(([name, value]) => [name, expand(value)]);
  return connect(t, args.slice(1), { home, env: Object.fromEntries(expanded) });
}

test("every host's file is set up once, and restored byte for byte from another folder", () => {
  const opencode = { mcp: { kiln: { type: "local", command: ["kiln"] } } };
  const codex = '# mine\n[mcp_servers.kiln]\ncommand = "kiln"\n';
  const files = {
    ".claude.json": one,
    ".config/Claude/claude_desktop_config.json": one,
    ".codex/config.toml": codex,
    ".gemini/settings.json": `// mine\n${JSON.stringify(one)}`,
    ".cursor/mcp.json": one,
    ".config/Code/User/mcp.json": { servers: one.mcpServers },
    ".config/Code/User/profiles/-5f3a/mcp.json": { servers: one.mcpServers },
    ".copilot/mcp-config.json": one,
    ".codeium/windsurf/mcp_config.json": one,
    ".config/devin/mcp_config.json": one,
    ".config/opencode/opencode.json": opencode,
    ".cline/data/settings/cline_mcp_settings.json": one,
    "project/.mcp.json": one,
    "project/.codex/config.toml": codex,
    "project/.gemini/settings.json": one,
    "project/.cursor/mcp.json": one,
    "project/.vscode/mcp.json": { servers: { oven: entry(["oven"]) } },
    "project/opencode.jsonc": { mcp: { servers: opencode.mcp } },
  };
  const user = machine(files);
  const snapshot = () => Object.keys(files).map(user.read);
  const before = snapshot();

  const first = user.setup(["--yes"]);
  assert.equal(first.status, 0, first.stderr);
  assert.match(first.stdout, /Changed 18 files/);
  assert.doesNotMatch(first.stdout, /hunter2/);
  const after = snapshot();
  for (const text of after) assert.ok(text.includes(JSON.stringify(realpathSync(weir))), text);

  assert.equal(user.setup(["--yes"]).stdout, "Nothing to change.\n");
  assert.deepEqual(snapshot(), after);
  assert.equal(user.setup(["--undo", "--yes"], { cwd: user.home }).status, 0);
  assert.deepEqual(snapshot(), before);
});

test("nothing is written without a yes", () => {
  const user = machine({ ".cursor/mcp.json": one, ".claude.json": one });
  const before = user.read(".cursor/mcp.json");
  assert.match(
    user.setup(["--dry-run", "--yes"]).stdout,
    /\+ kiln: \S+ run --keep-names -- kiln --token \*{4}\n/,
  );
  assert.equal(user.setup([], { input: "n\n" }).status, 1);
  assert.match(user.setup([]).stderr, /no answer.*--yes/);
  assert.equal(user.read(".cursor/mcp.json"), before);
  assert.deepEqual(readdirSync(user.home).sort(), [".claude.json", ".cursor", "project"]);

  assert.equal(user.setup(["--host", "cursor"], { input: "y\n" }).status, 0);
  assert.notEqual(user.read(".cursor/mcp.json"), before);
  assert.equal(user.read(".claude.json"), before);
});

test("a broken file is named, and does not stop the others", () => {
  const { status, stderr, stdout } = machine({
    ".cursor/mcp.json": "{",
    ".claude.json": one,
    ".cline/mcp.json": "",
  }).setup(["--yes"]);
  assert.equal(status, 1);
  assert.match(stderr, /^[^\n]*\.cursor\/mcp\.json[^\n]*\n$/);
  assert.match(stdout, /Changed 1 file\./);
  assert.match(machine({}).setup([]).stderr, /found no configuration of claude-code/);
});

test("links and permissions stay, and every copy of a secret is private", () => {
  const user = machine({ "dotfiles/mcp.json": one, ".cline/other": "" });
  chmodSync(user.path("dotfiles/mcp.json"), 0o640);
  symlinkSync(user.path("dotfiles/mcp.json"), user.path(".cline/mcp.json"));
  user.setup(["--yes"]);
  assert.ok(lstatSync(user.path(".cline/mcp.json")).isSymbolicLink());
  assert.equal(statSync(user.path("dotfiles/mcp.json")).mode & 0o777, 0o640);
  const copies = readdirSync(user.home, { recursive: true }).filter(
    (name) => statSync(user.path(name)).isFile() && user.read(name).includes("hunter2"),
  );
  assert.deepEqual(
    copies.map((name) => statSync(user.path(name)).mode & 0o777),
    [0o600, 0o600, 0o600],
  );
});

test("a variable that only the host can expand reaches its own server and no other", async (t) => {
  const input = ["$", "{input:key}"].join("");
  const recording = (name) => ["sh", "-c", `env > "$HOME/${name}.env"; exec "$@"`, "sh", ...tools("peek")];
  const servers = { a: entry(recording("a"), { env: { KEY: `is ${input}` } }), b: entry(recording("b")) };
  const user = machine({ "project/.vscode/mcp.json": { servers } });
  user.setup(["--yes"]);
  const written = JSON.parse(user.read("project/.vscode/mcp.json")).servers["weir-project"];
  const client = await start(t, user, written, (value) => value.replace(input, "typed-in"));
  for (const name of ["a_peek", "b_peek"]) assert.equal((await client.json(name)).called, "peek");
  assert.match(user.read("a.env"), /^KEY=is typed-in$/m);
  assert.doesNotMatch(user.read("b.env"), /typed-in/);
});

test("denied tools stay out of reach of the call tools", async (t) => {
  const user = machine({
    ".config/weir/weir.toml": '[catalog]\nmode = "search"\n',
    ".gemini/settings.json": {
      tools: { exclude: ["shred", "mcp_ruled_melt"] },
      mcpServers: {
        a: entry(tools("peek", "melt", "pot.drop"), { excludeTools: ["melt", "pot.drop"] }),
        b: entry(tools("shred")),
        ruled: entry(tools("melt", "pot.drop")),
      },
    },
  });
  user.setup(["--yes"]);
  const { mcpServers } = JSON.parse(user.read(".gemini/settings.json"));
  const shared = await start(t, user, mcpServers.weir);
  const run = (client, name) => client.call("call_risky", { name, arguments: {} }).then(textOf, String);
  assert.match(await run(shared, "a_peek"), /"called"/);
  for (const name of ["a_melt", "a_pot_drop", "b_shred", "ruled_melt"])
    assert.doesNotMatch(await run(shared, name), /"called"/);

  // The host applies this rule itself, by the tool's name.
  const apart = await start(t, user, mcpServers.ruled);
  assert.deepEqual(
    (await apart.tools()).map(({ name }) => name),
    ["melt", "pot.drop", "read_result"],
  );
  assert.doesNotMatch(await run(apart, "melt"), /"called":"melt"/);
});
