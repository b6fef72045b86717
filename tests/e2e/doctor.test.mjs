// `weir doctor` in a scratch home whose servers fail in every way that it knows.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { test } from "node:test";
import { legacyMock, listen, sdkV2, selfSigned, urlOf } from "./support/http-servers.mjs";
import { entry, machine } from "./support/machine.mjs";
import { hostFile, mock, scratchFile, weir } from "./support/weir.mjs";

const node = (code, ...args) => [process.execPath, "-e", code, "--", ...args];
const reference = (name) => `\${${name}}`;
const byName = ({ checks }) => Object.fromEntries(checks.map((check) => [check.name, check]));
const outcomes = ({ checks }) =>
  Object.fromEntries(
    checks.map(({ name, verdict, problem }) => [name, problem ? `${verdict} ${problem}` : verdict]),
  );

test("each local failure is told apart, the same before and after setup", async () => {
  const mcpServers = {
    fine: entry(mock()),
    absent: entry(["no-such-program"]),
    joined: entry(["node server.js"]),
    plain: entry([scratchFile("server.js", "")]),
    homeless: entry(mock(), { cwd: "/no/such/folder" }),
    keyless: entry(mock(), { env: { KEY: reference("KILN_KEY") } }),
    crashing: entry(node('console.error("loading\\nthe kiln is cold"); process.exit(3)')),
    ancient: entry(mock({ revision: "2001-01-01" })),
    circling: entry(mock({ pageSize: 2, repeatCursor: true })),
  };
  const expected = {
    fine: "ok",
    absent: "failed missing_command",
    joined: "failed missing_command",
    plain: "failed not_executable",
    homeless: "failed missing_folder",
    keyless: "failed unset_variable",
    crashing: "failed exited",
    ancient: "failed bad_reply",
    circling: "unsure bad_reply",
    store: "ok",
  };
  const user = machine({
    ".claude.json": { mcpServers },
    ".config/Claude/claude_desktop_config.json": { mcpServers },
  });
  for (const step of ["--dry-run", "--yes"]) {
    assert.equal((await user.run(["setup", step])).status, 0);
    const report = await user.json(["doctor"]);
    assert.deepEqual([report.status, outcomes(report)], [1, expected]);
    const { fine, joined, keyless, crashing } = byName(report);
    assert.equal(fine.place, "claude-code, claude-desktop");
    assert.match(joined.fix, /args/);
    assert.match(keyless.finding, /KILN_KEY/);
    assert.deepEqual(
      [crashing.finding, crashing.output],
      ["exited with status 3", ["loading", "the kiln is cold"]],
    );
  }
  assert.equal(outcomes(await user.json(["doctor"], { env: { KILN_KEY: "set" } })).keyless, "ok");
});

test("when all works, the status is 0 and the store is left empty", async () => {
  const user = machine();
  const { status, stdout } = await user.run(["doctor", "--config", hostFile({ kiln: mock() })]);
  assert.equal(status, 0);
  assert.match(stdout, /^ok +kiln: \d+ tools in .*1 of 1 server in order; nothing to fix\.\n$/s);
  assert.deepEqual((await user.json(["store"])).results, []);
});

test("a server that hangs is given up on, with what it wrote", async () => {
  const waiting = ["sh", "-c", "echo 'Open this link to log in'; exec sleep 600"];
  const [check] = (await machine().json(["doctor", "--timeout", "3", "--", ...waiting])).checks;
  assert.deepEqual([check.problem, check.output], ["no_answer", ["Open this link to log in"]]);
});

test("each remote failure is told apart", async (t) => {
  const answering = (status, headers) =>
    urlOf(t, (_request, response) => response.writeHead(status, headers).end());
  const closed = createServer();
  const closedPort = await listen(t, () => {}, closed);
  const guarded = await answering(401, { "WWW-Authenticate": "Bearer" });
  const mcpServers = {
    fine: { url: await urlOf(t, sdkV2()) },
    login: { url: guarded },
    wrapped: entry([weir, "run", "--url", `${guarded}/2`]),
    token: { url: guarded, headers: { Authorization: "Bearer stale-token" } },
    tls: {
      url: `https://127.0.0.1:${await listen(t, legacyMock(), createTlsServer(selfSigned().pair))}/mcp`,
    },
    lost: { url: await answering(404) },
    broken: { url: await answering(503) },
    down: { url: `http://127.0.0.1:${closedPort}/mcp` },
  };
  closed.close();
  const report = await machine({ ".cursor/mcp.json": { mcpServers } }).json(["doctor"]);
  assert.deepEqual(outcomes(report), {
    fine: "ok",
    login: "unsure needs_login",
    wrapped: "failed needs_login",
    token: "failed refused_credentials",
    tls: "failed tls",
    lost: "failed not_mcp",
    broken: "failed server_error",
    down: "failed unreachable",
    store: "ok",
  });
  assert.match(byName(report).login.fix, /weir login login --config \S+\.cursor\/mcp\.json$/);
  assert.ok(byName(report).wrapped.fix.endsWith(`weir login ${guarded}/2`));
});

test("an entry whose weir is gone is found, and the fix works", async () => {
  const user = machine({ ".claude.json": { mcpServers: { kiln: entry(mock()) } } });
  mkdirSync(user.path("old"));
  copyFileSync(weir, user.path("old/weir"));
  await user.run(["setup", "--yes"], { program: user.path("old/weir") });
  rmSync(user.path("old"), { recursive: true });
  const report = await user.json(["doctor"]);
  assert.deepEqual(outcomes(report), { "claude-code": "failed missing_weir", kiln: "ok", store: "ok" });
  assert.match(byName(report)["claude-code"].fix, /weir setup/);
  await user.run(["setup", "--yes"]);
  assert.equal((await user.run(["doctor"])).status, 0);
});

test("a lost file of moved servers does not hide the host's other servers", async () => {
  const name = ".gemini/settings.json";
  const user = machine({ [name]: { mcpServers: { kiln: entry(mock()) } } });
  await user.run(["setup", "--yes"]);
  const settings = JSON.parse(readFileSync(user.path(name), "utf8"));
  writeFileSync(
    user.path(name),
    JSON.stringify({ mcpServers: { ...settings.mcpServers, later: entry(mock()) } }),
  );
  for (const file of readdirSync(user.path(".config/weir/servers")))
    rmSync(user.path(`.config/weir/servers/${file}`));
  assert.deepEqual(outcomes(await user.json(["doctor"])), {
    weir: "failed lost_servers",
    later: "ok",
    store: "ok",
  });
});

test("a damaged host's file and an unwritable store are findings", async () => {
  const user = machine({
    ".cursor/mcp.json": '{\n"mcpServers": {',
    ".codex/config.toml": "",
    ".local/state": "a file",
  });
  const report = await user.json(["doctor"]);
  assert.deepEqual(
    [outcomes(report), report.notes],
    [{ cursor: "failed bad_file", store: "failed unusable_store" }, []],
  );
});

test("what only the host can supply is a doubt, not a failure", async () => {
  const servers = {
    asks: entry(mock(), { env: { KEY: reference("input:key") } }),
    blank: entry(mock(), { env: { KEY: reference("env:KILN_KEY") } }),
  };
  const user = machine({ ".config/Code/User/mcp.json": { servers } });
  for (const step of ["--dry-run", "--yes"]) {
    await user.run(["setup", step]);
    const report = await user.json(["doctor"]);
    const expected = {
      vscode: "unsure empty_variable",
      asks: "unsure needs_input",
      blank: "ok",
      store: "ok",
    };
    assert.deepEqual([report.status, outcomes(report)], [0, expected]);
  }
});

test("a server's last words show no secret, and cannot steer the terminal", async () => {
  const code = 'console.error("\\x1b[2Jbad", process.env.API_TOKEN, process.argv.at(-1)); process.exit(1)';
  const leaky = entry(node(code, "--password", "swordfish"), { env: { API_TOKEN: "hunter22" } });
  const user = machine({ ".cursor/mcp.json": { mcpServers: { leaky } } });
  const { stdout, stderr } = await user.run(["doctor"]);
  assert.ok(stdout.includes("| \\x1b[2Jbad **** ****"), stdout);
  assert.equal(stderr, "");
  assert.doesNotMatch(stdout + (await user.run(["audit"])).stderr, /hunter22|swordfish/);
});
