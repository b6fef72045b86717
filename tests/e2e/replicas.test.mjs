// Replicas of weir serve that share a Redis.
import assert from "node:assert/strict";
import { test } from "node:test";
import { freePort, startNginx, startRedis } from "../../bench/support/daemons.mjs";
import { legacyMock, urlOf } from "./support/http-servers.mjs";
import { said } from "./support/sdk-servers.mjs";
import { ask, bearer, httpHost, serve, settings, tokenOf, tokenTable } from "./support/serve.mjs";
import { pageOf, readFull, readPages, scratch, textOf, until } from "./support/weir.mjs";

const reportOf = (owner) =>
  Array.from({ length: 2500 }, (_, i) => `line ${i} of the report for ${owner}\n`).join("");

/** Its one tool gives the report of the `owner`, or a short reply without one. */
const reports = (t) =>
  urlOf(
    t,
    legacyMock(
      ({ owner }, response, id) =>
        owner &&
        response
          .writeHead(200, { "content-type": "application/json" })
          .end(JSON.stringify({ jsonrpc: "2.0", id, result: said(reportOf(owner)) })),
    ),
  );

/** A call that is made again as a host would make it: after a broken connection, or in a new session. */
const persistent = (host) =>
  async function call(name, args, tries = 5) {
    try {
      return await host.call(name, args);
    } catch (error) {
      if (tries === 0 || ![404, 502].includes(error.status)) throw error;
      if (error.status === 404) await host.greet();
      return call(name, args, tries - 1);
    }
  };

test("200 callers lose no cursor when a replica is killed, and read only their own results", async (t) => {
  const callers = Array.from({ length: 200 }, (_, i) => `caller${i}`);
  const port = await freePort();
  await startRedis(scratch(), port);
  const args = [
    ...settings(tokenTable(callers)),
    "--store",
    `redis://127.0.0.1:${port}`,
    "--url",
    await reports(t),
  ];
  const replicas = [await serve(t, args), await serve(t, args)];
  const url = await startNginx(
    scratch(),
    replicas.map((replica) => replica.url),
  );
  const clients = await Promise.all(
    callers.map(async (owner, i) => {
      const revision = i % 2 ? "2026-07-28" : "2025-11-25";
      const call = persistent(
        await httpHost(t, url, { revision, headers: bearer(tokenOf(owner)), listens: false }),
      );
      return { owner, call, first: pageOf(await call("save", { owner })) };
    }),
  );
  for (const replica of replicas) {
    const metrics = await ask(new URL("/metrics", replica.url), { headers: bearer(tokenOf(callers[0])) });
    assert.match(metrics.text, /^weir_open\{kind="callers"\} [1-9]/m);
  }

  let replies = 0;
  await Promise.all(
    clients.map(async ({ owner, call: callOnce, first }, i) => {
      const call = async (name, args) => {
        const result = await callOnce(name, args);
        if (++replies === 300) replicas[0].child.kill("SIGKILL");
        return result;
      };
      const second = pageOf(await call("save", { owner: `${owner} again` }));
      const rest = await readPages(call, { cursor: first.envelope.cursor });
      assert.equal([first, ...rest].map(({ body }) => body).join(""), reportOf(owner));
      const last = await call("read_result", { result: second.envelope.result, lines: "-1" });
      assert.match(pageOf(last).body, new RegExp(`line 2499 of the report for ${owner} again`));

      const { cursor, result } = clients[(i + 1) % clients.length].first.envelope;
      for (const args of [{ cursor }, { result, full: true }]) {
        const refusal = await call("read_result", args);
        assert.ok(refusal.isError && !textOf(refusal).includes("the report"), textOf(refusal));
      }
    }),
  );
  assert.equal(await replicas[0].exited, "SIGKILL");
});

for (const [state, signal] of [
  ["down", "SIGKILL"],
  ["hung", "SIGSTOP"],
]) {
  test(`with Redis ${state}, small calls go on and large ones fit without a cursor`, async (t) => {
    const port = await freePort();
    const store = await startRedis(scratch(), port);
    const { url } = await serve(t, ["--store", `redis://127.0.0.1:${port}`, "--url", await reports(t)]);
    const host = await httpHost(t, url);
    const { cursor } = pageOf(await host.call("save", { owner: "ada" })).envelope;
    store.kill(signal);
    if (state === "down") await until(() => store.signalCode);

    const [large, small] = await Promise.all([host.call("save", { owner: "lin" }), host.call("save")]);
    assert.equal(textOf(small), "saved");
    const { envelope, body, text } = pageOf(large);
    assert.ok(Buffer.byteLength(text) <= 7600 && body && reportOf("lin").startsWith(body));
    assert.deepEqual([envelope.truncated, envelope.cursor, envelope.result], [true, undefined, undefined]);
    assert.match(text, /the rest was not kept/);
    assert.match(textOf(await host.call("read_result", { cursor })), /^Error: .*cannot use the store/);

    if (state === "down") await startRedis(scratch(), port);
    else store.kill("SIGCONT");
    const result = await until(async () => pageOf(await host.call("save", { owner: "lin" })).envelope.result);
    assert.equal(await readFull(host.call, result), reportOf("lin"));
  });
}
