// weir login, and gateways that use it, against the official SDK's authorization server.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DemoInMemoryAuthProvider } from "@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js";
import { InvalidGrantError, InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { mcpAuthRouter } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { sdkV2, urlOf } from "./support/http-servers.mjs";
import {
  connect,
  environment,
  mock,
  scratch,
  scratchFile,
  script,
  textOf,
  until,
  weir,
} from "./support/weir.mjs";

/** Each refresh token works once. */
class RotatingProvider extends DemoInMemoryAuthProvider {
  grants = new Map();
  secrets = [];
  refreshes = 0;

  rotate(tokens) {
    const refreshToken = crypto.randomUUID();
    this.grants.set(refreshToken, this.tokens.get(tokens.access_token));
    this.secrets.push(tokens.access_token, refreshToken);
    return { ...tokens, refresh_token: refreshToken };
  }
  async exchangeAuthorizationCode(...args) {
    return this.rotate(await super.exchangeAuthorizationCode(...args));
  }
  async exchangeRefreshToken(_client, refreshToken) {
    this.refreshes += 1;
    const grant = this.grants.get(refreshToken);
    if (!this.grants.delete(refreshToken)) throw new InvalidGrantError("spent");
    const token = crypto.randomUUID();
    this.tokens.set(token, grant);
    return this.rotate({ access_token: token, token_type: "Bearer", expires_in: 3600 });
  }
  verifyAccessToken(token) {
    return this.tokens.has(token)
      ? super.verifyAccessToken(token)
      : Promise.reject(new InvalidTokenError("unknown"));
  }
  async revokeToken(_client, { token }) {
    this.grants.delete(token);
  }
}

async function protectedServer(t) {
  const app = createMcpExpressApp();
  const url = await urlOf(t, app);
  const provider = new RotatingProvider((resource) => resource?.href === url);
  const requiredScopes = ["read"];
  const mcp = sdkV2();
  app.use(mcpAuthRouter({ provider, issuerUrl: new URL("/", url), resourceServerUrl: new URL(url) }));
  const guard = (...args) => requireBearerAuth({ verifier: provider, requiredScopes })(...args);
  app.all("/mcp", guard, (request, response) => mcp(request, response, request.body));
  return { url, provider, requiredScopes };
}

// Not `runWeir`, which would block the server in this process.
function run(home, args, env = { BROWSER: script("browser.mjs").join(" ") }, onOutput = () => {}) {
  return new Promise((done) => {
    const child = execFile(weir, args, { env: environment(home, env) }, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    );
    child.stdout.on("data", onOutput);
  });
}

async function logIn(home, ...args) {
  const login = await run(home, ["login", ...args]);
  assert.equal(login.status, 0, login.stderr);
  return login;
}

const repeat = (host, name = "repeat") =>
  host.call(name, { word: "a", times: 2 }).then(textOf, (error) => error.message);

test("a login is named when missing, kept private, never shown, and revoked", async (t) => {
  const { url, provider } = await protectedServer(t);
  const home = scratch();
  await assert.rejects(connect(t, ["--url", `${url}?toolset=a`], { home }), {
    message: new RegExp(`run: weir login ${url}$`),
  });
  const login = await logIn(home, url);
  const host = await connect(t, ["--url", `${url}?toolset=a`], { home, revision: "2026-07-28" });
  assert.equal(await repeat(host), "aa");

  const folder = join(home, ".local/state/weir/logins");
  const files = readdirSync(folder).map((name) => join(folder, name));
  for (const path of [folder, ...files]) assert.equal(statSync(path).mode & 0o077, 0, path);
  assert.equal(JSON.parse(readFileSync(files.find((path) => path.endsWith(".json")))).version, 1);

  assert.equal((await logIn(home, url, "--logout")).stdout, "Logged out.\n");
  assert.equal(provider.grants.size, 0);
  assert.match(await repeat(host), /weir login/);
  const shown = [login.stdout, login.stderr, host.stderr, ...host.lines].join();
  assert.ok(provider.secrets.length > 0 && provider.secrets.every((secret) => !shown.includes(secret)));
});

test("a running gateway announces a server's tools once the user has logged in", async (t) => {
  const { url } = await protectedServer(t);
  const [command, ...args] = mock({ tools: [] });
  const file = scratchFile(
    "my servers.json",
    JSON.stringify({ mcpServers: { "the tracker": { url }, local: { command, args } } }),
  );
  const host = await connect(t, ["--config", file]);
  assert.ok(!(await host.tools()).some(({ name }) => name.endsWith("repeat")));
  await until(() => host.stderr.includes(`weir login 'the tracker' --config '${file}'`));
  const announced = host.notifications("tools/list_changed").length;
  await logIn(host.home, "the tracker", "--config", file);
  await until(() => host.notifications("tools/list_changed").length > announced);
  assert.equal(
    await repeat(host, (await host.tools()).find(({ name }) => name.endsWith("repeat")).name),
    "aa",
  );
});

test("several gateways renew a rotating token once between them", async (t) => {
  const { url, provider } = await protectedServer(t);
  const home = scratch();
  await logIn(home, url);
  const hosts = await Promise.all([1, 2, 3, 4].map(() => connect(t, ["--url", url], { home })));
  await Promise.all(hosts.map((host) => host.tools()));
  for (let round = 1; round <= 3; round += 1) {
    provider.tokens.clear();
    const outcomes = await Promise.all([...hosts, ...hosts].map((host) => repeat(host)));
    assert.deepEqual(outcomes, Array(8).fill("aa"));
    assert.equal(provider.refreshes, round);
  }
});

test("a call that needs more scope works after one more login", async (t) => {
  const { url, requiredScopes } = await protectedServer(t);
  const home = scratch();
  await logIn(home, url);
  const host = await connect(t, ["--url", url], { home });
  await host.tools();
  requiredScopes.push("write");
  assert.match(await repeat(host), /needs the scope 'read write'.*weir login/);
  await logIn(home, url);
  assert.equal(await repeat(host), "aa");
});

test("with no browser, the printed URL is enough, and a damaged login is replaced", async (t) => {
  const { url } = await protectedServer(t);
  const home = scratch();
  await logIn(home, url);
  const folder = join(home, ".local/state/weir/logins");
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), "{");
  await assert.rejects(connect(t, ["--url", url], { home }), /is damaged.*weir login/);

  let page;
  const login = await run(home, ["login", url], { BROWSER: "no-such-browser" }, (output) => {
    page ??= fetch(output.match(/http\S+/)[0]).then((response) => response.text());
  });
  assert.match(login.stderr, /cannot start no-such-browser/);
  assert.match(await page, /You are logged in/);
  assert.equal(await repeat(await connect(t, ["--url", url], { home })), "aa");
});

test("login says why it does not apply", async (t) => {
  const file = scratchFile("weir.toml", '[servers.files]\ncommand = "cat"\n');
  const errorOf = async (server) => (await run(scratch(), ["login", server, "--config", file])).stderr;
  assert.match(await errorOf("files"), /runs on this machine/);
  assert.match(await errorOf("fils"), /did you mean 'files'/);
  const open = await urlOf(t, (_request, response) => response.writeHead(400).end());
  assert.match(await errorOf(open), /does not ask for a login/);
});
