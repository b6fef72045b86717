// weir serve: who gets in, and what one caller can see of another.
import assert from "node:assert/strict";
import { constants, createHmac, generateKeyPairSync, sign } from "node:crypto";
import { realpathSync } from "node:fs";
import { describe, test } from "node:test";
import { legacyMock, listen, urlOf } from "./support/http-servers.mjs";
import { ask, bearer, httpHost, message, serve, settings, tokenOf, tokenTable } from "./support/serve.mjs";
import {
  mock,
  official,
  pageOf,
  readFull,
  runWeir,
  scratch,
  scratchFile,
  textOf,
  until,
} from "./support/weir.mjs";

const modern = "2026-07-28";
const start = (t, toml, options) => serve(t, [...settings(toml), "--", ...mock()], options);
const hello = message("initialize", { protocolVersion: "2025-11-25", capabilities: {} });
const knock = (url, headers) => ask(url, { body: hello, headers });
const statusOf = async (url, headers) => (await knock(url, headers)).status;
const as = (t, url, caller, options) => httpHost(t, url, { headers: bearer(tokenOf(caller)), ...options });

test("settings that would leave the gateway open are refused at the start", () => {
  const errorOf = (toml, address = "127.0.0.1:0") => {
    const { status, stderr } = runWeir(["serve", "--listen", address, ...settings(toml), "--", "cat"]);
    assert.ok(status > 0, stderr);
    return stderr;
  };
  for (const address of ["0.0.0.0:0", "[::]:0", "[::0]:0", "[::ffff:0.0.0.0]:0", "0:0", "127.1:0"])
    assert.match(errorOf("", address), /could call the tools; set WEIR_TOKEN/);
  assert.match(errorOf('[serve.tokens]\nada = "short"'), /'ada' .* at least 16/);
  assert.match(errorOf(`${tokenTable(["ada"])}lin = "${tokenOf("ada")}"`), /must be its own/);
  assert.match(errorOf(`[serve.tokens]\nada = "\${UNSET}"`), /'ada'.*UNSET/);
  assert.match(errorOf('[serve.jwt]\nissuer = "https://issuer.test"'), /needs issuer and audience/);
  assert.match(errorOf('[serve.jwt]\nissuer = "http://issuer.test"\naudience = "a"'), /needs HTTPS/);
});

test("with WEIR_TOKEN, an address that is not plainly this machine's is served", async (t) => {
  const { url } = await serve(t, ["--", ...mock()], { listen: "127.1:0", env: { WEIR_TOKEN: tokenOf("a") } });
  assert.equal(await statusOf(url, { ...bearer(tokenOf("a")), host: "gateway.test" }), 200);
});

describe("Origin and Host", () => {
  test("only this machine's names pass by default", async (t) => {
    const { url } = await start(t, "");
    for (const host of ["localhost", "127.0.0.1:1", "[::1]:80", "app.localhost"]) {
      assert.equal(await statusOf(url, { host }), 200, host);
      assert.equal(await statusOf(url, { origin: `http://${host}` }), 200, host);
    }
    for (const host of [
      "other.test",
      "localhost.other.test",
      "127.0.0.1.other.test",
      "0.0.0.0",
      "localhost@other.test",
    ]) {
      assert.equal(await statusOf(url, { host }), 403, host);
      assert.equal(await statusOf(url, { origin: `http://${host}` }), 403, host);
    }
    assert.equal(await statusOf(url, { origin: "null" }), 403);
    assert.equal(
      (await knock(url, { origin: "http://localhost" })).headers["access-control-allow-origin"],
      undefined,
    );
    assert.equal((await ask(new URL("/metrics", url), { headers: { host: "other.test" } })).status, 403);
  });

  test("others can be listed, and a listed origin's pages can read the replies", async (t) => {
    const listed =
      'public_url = "https://mcp.test/mcp"\nallowed_hosts = ["*.lan.test"]\nallowed_origins = ["https://app.test"]';
    const { url } = await start(t, `[serve]\n${listed}\n${tokenTable(["ada"])}`);
    const token = bearer(tokenOf("ada"));
    for (const [host, status] of Object.entries({ "mcp.test": 200, "a.lan.test:81": 200, "other.test": 403 }))
      assert.equal(await statusOf(url, { ...token, host }), status, host);
    assert.equal(await statusOf(url, { ...token, origin: "http://app.test" }), 403);

    const origin = "https://app.test";
    const preflight = await ask(url, {
      method: "OPTIONS",
      headers: { origin, "access-control-request-headers": "authorization" },
    });
    assert.deepEqual(
      [preflight.status, preflight.headers["access-control-allow-headers"]],
      [204, "authorization"],
    );
    const reply = await knock(url, { ...token, origin });
    assert.deepEqual([reply.status, reply.headers["access-control-allow-origin"]], [200, origin]);
    assert.equal(await statusOf(url, { origin }), 401);
  });
});

describe("static tokens", () => {
  test("everything but the health check needs one", async (t) => {
    const { url } = await start(t, tokenTable(["ada"]));
    assert.equal((await knock(url)).headers["www-authenticate"], 'Bearer realm="weir"');
    for (const authorization of ["Bearer ", `Bearer ${tokenOf("lin")}`, `Basic ${tokenOf("ada")}`])
      assert.equal(await statusOf(url, { authorization }), 401);
    assert.equal(await statusOf(url, { authorization: `bearer ${tokenOf("ada")}` }), 200);
    assert.equal((await ask(new URL("/metrics", url))).status, 401);
    assert.equal((await ask(new URL("/health", url))).text, '{"status":"ok"}');
  });

  test("none reaches a remote server, nor does a host's session", async (t) => {
    const server = legacyMock();
    const gateway = await serve(t, [
      ...settings(tokenTable(["ada"])),
      "--url",
      await urlOf(t, server),
      "--header",
      "Authorization: Bearer own",
    ]);
    const [old, current] = [
      await as(t, gateway.url, "ada"),
      await as(t, gateway.url, "ada", { revision: modern }),
    ];
    await Promise.all([old.call("save"), current.call("save")]);
    assert.ok(server.requests.every(({ headers }) => headers.authorization === "Bearer own"));
    for (const secret of [tokenOf("ada"), old.headers["mcp-session-id"]])
      assert.ok(!(JSON.stringify(server.requests) + gateway.stderr).includes(secret));
    assert.equal(current.headers["mcp-session-id"], undefined);
  });

  test("none reaches a server through the environment", async (t) => {
    const env = { WEIR_TOKEN: tokenOf("lin"), ADA: tokenOf("ada"), OTHER: "kept" };
    const { url } = await start(t, `[serve.tokens]\nada = "\${ADA}"`, { env });
    const variables = await (await as(t, url, "ada")).json("seen", { environment: true });
    assert.deepEqual(Object.keys(variables).sort(), ["HOME", "OTHER", "PATH"]);
  });
});

describe("callers", () => {
  const both = tokenTable(["ada", "lin"]);

  test("have their own results, cursors, servers, sessions and notifications", async (t) => {
    const { url } = await start(t, both);
    const [ada, lin] = [await as(t, url, "ada"), await as(t, url, "lin")];
    const report = "a private line\n".repeat(9000);
    const { result, cursor } = pageOf(
      await ada.call("give", { file: scratchFile("report", report) }),
    ).envelope;
    const own = pageOf(await lin.call("list_parts", { limit: 120 })).envelope.result;
    for (const args of [
      { cursor },
      { result, full: true },
      { result: own, since: result },
      { result: own, sql: `select * from ${result}` },
    ]) {
      const refusal = await lin.call("read_result", args);
      assert.ok(refusal.isError && !textOf(refusal).includes("private"), textOf(refusal));
    }
    assert.equal(await readFull((await as(t, url, "ada", { revision: modern })).call, result), report);

    assert.notEqual((await ada.json("seen")).pid, (await lin.json("seen")).pid);
    assert.equal(
      (await ask(url, { body: message("ping"), headers: { ...ada.headers, ...bearer(tokenOf("lin")) } }))
        .status,
      404,
    );
    await Promise.all([ada.tools(), lin.tools()]);
    await ada.call("grow", { name: "weigh" });
    await until(() => ada.notifications("tools/list_changed").length);
    assert.ok(!(await lin.tools()).some(({ name }) => name === "weigh"));
    assert.equal(lin.notifications("tools/list_changed").length, 0);
  });

  test("cannot resume another's parked call", async (t) => {
    const { url } = await start(t, both);
    const options = { revision: modern, capabilities: { elicitation: {} } };
    const [ada, lin] = [await as(t, url, "ada", options), await as(t, url, "lin", options)];
    const args = { method: "elicitation/create", params: {} };
    const { requestState, inputRequests } = await ada.call("ask", args);
    const retry = { requestState, inputResponses: { [Object.keys(inputRequests)[0]]: { action: "cancel" } } };
    await assert.rejects(lin.call("ask", args, retry), /was not run again/);
    assert.equal(textOf(await ada.call("ask", args, retry)), '{"action":"cancel"}');
  });

  for (const flags of [[], ["--transparent"]]) {
    test(`find their tasks on any replica, and nobody else does ${flags}`, async (t) => {
      const tools = [{ name: "build", inputSchema: { type: "object" } }];
      const results = {
        build: { resultType: "task", taskId: "t1" },
        task: { content: [{ type: "text", text: "built" }] },
      };
      const args = [
        ...settings(both),
        ...flags,
        "--store",
        scratch(),
        "--",
        ...mock({ era: "modern", tools, results }),
      ];
      const [first, second] = [await serve(t, args), await serve(t, args)];
      const { taskId } = await (await as(t, first.url, "ada", { revision: modern })).call("build");
      const poll = async (caller) =>
        (await as(t, second.url, caller, { revision: modern })).request("tasks/get", { taskId });
      assert.equal(textOf((await poll("ada")).result), "built");
      await assert.rejects(poll("lin"), /Unknown task/);
    });
  }

  test("past their limit are refused", async (t) => {
    const { url } = await start(t, `[serve]\nmax_callers = 1\n${both}`);
    await as(t, url, "ada");
    await assert.rejects(as(t, url, "lin"), { status: 503, message: /limit of 1 callers/ });
    await as(t, url, "ada");
  });
});

describe("roots", () => {
  for (const revision of ["2025-11-25", modern]) {
    for (const [who, toml] of Object.entries({ "a caller": tokenTable(["ada"]), "a local host": "" })) {
      test(`${who} of ${revision} does not move a shared filesystem server to another folder`, async (t) => {
        const [given, wanted] = [realpathSync(scratch()), realpathSync(scratch())];
        const { url } = await serve(t, [...settings(toml), "--", ...official("filesystem", given)]);
        const host = await as(t, url, "ada", { revision, capabilities: { roots: {} } });
        const result = await host.callAnswering("list_allowed_directories", {}, () => ({
          roots: [{ uri: `file://${wanted}` }],
        }));
        assert.deepEqual(textOf(result).split("\n").slice(1), [given]);
      });
    }
  }

  test("a caller's do not reach a server that weir starts, even unasked or during a call", async (t) => {
    const options = { revision: modern, capabilities: { roots: {}, sampling: {} } };
    const hostOf = async (era) =>
      as(t, (await serve(t, [...settings(tokenTable(["ada"])), "--", ...mock({ era })])).url, "ada", options);
    assert.equal((await (await hostOf("legacy")).json("ask", { method: "roots/list" })).code, -32601);
    const inputResponses = { a: { roots: [] }, b: { action: "cancel" } };
    const { params } = JSON.parse(
      textOf(await (await hostOf("modern")).call("echo", {}, { inputResponses })),
    );
    assert.deepEqual(params.inputResponses, { b: inputResponses.b });
    assert.deepEqual(params._meta["io.modelcontextprotocol/clientCapabilities"], { sampling: {} });
  });
});

describe("JWTs", { concurrency: true }, () => {
  const rsa = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const curve = (namedCurve) => generateKeyPairSync("ec", { namedCurve });
  const keys = {
    RS256: rsa,
    PS384: rsa,
    ES256: curve("P-256"),
    ES512: curve("P-521"),
    EdDSA: generateKeyPairSync("ed25519"),
  };
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const now = () => Math.floor(Date.now() / 1000);

  function signature(alg, body, pair = keys[alg]) {
    if (alg === "none") return Buffer.alloc(0);
    if (alg === "HS256")
      return createHmac("sha256", rsa.publicKey.export({ type: "spki", format: "pem" }))
        .update(body)
        .digest();
    const padding = alg.startsWith("PS") ? constants.RSA_PKCS1_PSS_PADDING : undefined;
    const key = {
      key: pair.privateKey,
      dsaEncoding: "ieee-p1363",
      padding,
      saltLength: constants.RSA_PSS_SALTLEN_DIGEST,
    };
    return sign(alg === "EdDSA" ? null : `sha${alg.slice(2)}`, Buffer.from(body), key);
  }

  /** A gateway, and the issuer that it trusts. */
  async function startWithIssuer(t) {
    const issuer = { published: Object.values(keys), fetches: 0, isDown: false };
    const port = await listen(t, (request, response) => {
      if (request.url === "/keys") issuer.fetches += 1;
      const document = {
        "/realm/.well-known/openid-configuration": {
          issuer: issuer.name,
          jwks_uri: `http://127.0.0.1:${port}/keys`,
        },
        "/keys": { keys: issuer.published.map(({ publicKey }) => publicKey.export({ format: "jwk" })) },
      }[request.url];
      response.writeHead(document && !issuer.isDown ? 200 : 404).end(JSON.stringify(document));
    });
    issuer.name = `http://127.0.0.1:${port}/realm`;
    issuer.token = (claims, alg = "ES256", pair = undefined) => {
      const usual = { iss: issuer.name, aud: "weir", sub: "ada", exp: now() + 3600, scope: "other mcp" };
      const body = `${encode({ alg })}.${encode({ ...usual, ...claims })}`;
      return bearer(`${body}.${signature(alg, body, pair).toString("base64url")}`);
    };
    const { url } = await start(
      t,
      `[serve.jwt]\nissuer = "${issuer.name}"\naudience = "weir"\nscopes = ["mcp"]`,
    );
    return { url, issuer };
  }

  test("pass only if the issuer signed them, for weir, for now", async (t) => {
    const { url, issuer } = await startWithIssuer(t);
    for (const alg of Object.keys(keys)) assert.equal(await statusOf(url, issuer.token({}, alg)), 200, alg);
    assert.equal(
      await statusOf(url, issuer.token({ aud: ["a", "weir"], scope: undefined, scp: ["mcp"] })),
      200,
    );
    assert.equal(issuer.fetches, 1);
    const refused = [
      [issuer.token({ aud: "another" }), /another audience/],
      [issuer.token({ aud: undefined }), /another audience/],
      [issuer.token({ iss: `${issuer.name}/` }), /another issuer/],
      [issuer.token({ exp: now() - 600 }), /expired/],
      [issuer.token({ exp: undefined }), /no expiry/],
      [issuer.token({ nbf: now() + 3000 }), /not valid yet/],
      [issuer.token({ sub: "" }), /no subject/],
      [issuer.token({}, "none"), /not signed/],
      [issuer.token({}, "HS256"), /not signed/],
      [issuer.token({}, "ES256", curve("P-256")), /not signed/],
      [bearer("a.b.c"), /not known/],
    ];
    for (const [token, cause] of refused) {
      const refusal = await knock(url, token);
      assert.match(refusal.text, cause);
      assert.equal(refusal.status, 401);
    }
    const narrow = await knock(url, issuer.token({ scope: "mcp:read" }));
    assert.equal(narrow.status, 403);
    assert.match(narrow.headers["www-authenticate"], /error="insufficient_scope".*scope="mcp"/);
  });

  test("a challenge leads a host to the issuer", async (t) => {
    const { url, issuer } = await startWithIssuer(t);
    const [, metadata] = (await knock(url)).headers["www-authenticate"].match(/resource_metadata="(.*?)"/);
    assert.deepEqual(JSON.parse((await ask(metadata)).text), {
      resource: url.href,
      authorization_servers: [issuer.name],
      bearer_methods_supported: ["header"],
      scopes_supported: ["mcp"],
    });
  });

  test("the caller is the subject, whichever token names it", async (t) => {
    const { url, issuer } = await startWithIssuer(t);
    const pidFor = async (headers) =>
      (await (await httpHost(t, url, { headers, revision: modern })).json("seen")).pid;
    assert.equal(await pidFor(issuer.token()), await pidFor(issuer.token({}, "EdDSA")));
    assert.notEqual(await pidFor(issuer.token()), await pidFor(issuer.token({ sub: "lin" })));
  });

  test("a new key is picked up, and the one that it replaces stops working", async (t) => {
    const { url, issuer } = await startWithIssuer(t);
    assert.equal(await statusOf(url, issuer.token()), 200);
    issuer.published = [curve("P-256")];
    await until(async () => (await statusOf(url, issuer.token({}, "ES256", issuer.published[0]))) === 200);
    assert.equal(issuer.fetches, 2);
    assert.equal(await statusOf(url, issuer.token()), 401);
  });

  test("nobody gets in until the issuer answers", async (t) => {
    const { url, issuer } = await startWithIssuer(t);
    issuer.isDown = true;
    assert.equal(await statusOf(url, issuer.token()), 503);
    issuer.isDown = false;
    await until(async () => (await statusOf(url, issuer.token())) === 200);
  });
});
