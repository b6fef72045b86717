// Past each stated limit comes a clear refusal, within a cap on memory, and the next call works.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { asResult, range, serve } from "./support/results.mjs";
import { mock, readFull, scratchFile, textOf, until, weir } from "./support/weir.mjs";

const megabyte = 2 ** 20;
// Sanitizers map terabytes, so the cap is for the plain build. The server lifts it for itself.
const capped = /san\//.test(weir)
  ? {}
  : {
      under: ["prlimit", `--data=${640 * megabyte}:`],
      command: ["prlimit", "--data=unlimited:", ...mock()],
    };

const stillWorks = async (client) => assert.deepEqual(await client.json("save", { n: 1 }), { n: 1 });
const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;

test("a reply past 256 MB fails its own call only", async (t) => {
  const client = await serve(t, capped);
  const { pid } = await client.json("seen");
  const result = await client.call("pour", { piece: "0123456789abcdef", times: 17 * megabyte });
  assert.ok(result.isError);
  assert.match(textOf(result), /larger than the limit of 256 MB/);
  assert.equal((await client.json("seen")).pid, pid);
});

test("a reply that never ends costs the server its life", async (t) => {
  const client = await serve(t, capped);
  assert.match(textOf(await client.call("pour", { piece: "0123456789abcdef", endless: true })), /256 MB/);
  await stillWorks(client);
});

test("a request past 256 MB is refused under its id", async (t) => {
  const client = await serve(t, capped);
  const { stdin } = client.child;
  const reply = client.replyTo("huge");
  stdin.write(
    '{"jsonrpc":"2.0","id":"huge","method":"tools/call","params":{"name":"save","arguments":{"a":"',
  );
  const piece = Buffer.alloc(megabyte, "a");
  for (let sent = 0; sent <= 256; sent += 1) stdin.write(piece) || (await once(stdin, "drain"));
  client.write('"}}}');
  assert.match((await reply).error.message, /larger than the limit of 256 MB/);
  await stillWorks(client);
});

test("nesting past 256 levels is refused in a message, and is only text inside a result", async (t) => {
  const client = await serve(t, capped);
  const reply = client.replyTo("deep");
  client.write(`{"jsonrpc":"2.0","id":"deep","method":"ping","params":{"a":${nested(1e6)}}}`);
  assert.match((await reply).error.message, /limit of 256 levels/);

  const line = `{"jsonrpc":"2.0","id":ID,"result":{"content":[],"structuredContent":{"a":${nested(9999)}}}}\n`;
  assert.match(textOf(await client.call("raw", { line })), /limit of 256 levels/);

  for (const text of [
    nested(100_000),
    "- ".repeat(100_000),
    `a: ${nested(100_000)}`,
    "<div>".repeat(50_000),
  ]) {
    const { envelope } = await client.page("give", { result: asResult(text) });
    assert.ok((await readFull(client.call, envelope.result)) === text);
  }
});

test("the request after 1,024 open ones is refused until one ends", async (t) => {
  const client = await serve(t, capped);
  for (const id of range(1024, (n) => `held-${n}`)) {
    client.send({ id, method: "tools/call", params: { name: "wait" } });
  }
  await assert.rejects(client.call("save"), /limit of 1024 open requests/);
  client.send({ method: "notifications/cancelled", params: { requestId: "held-1" } });
  await stillWorks(client);
  client.child.kill();
});

test("a batch of more than 1,024 messages gets one refusal", async (t) => {
  const client = await serve(t, capped);
  const reply = client.replyTo(null);
  client.write(`[${"0,".repeat(megabyte)}0]`);
  assert.match((await reply).error.message, /limit of 1024 messages/);
  await stillWorks(client);
});

test("large replies wait in their server while the host does not read", async (t) => {
  const log = scratchFile("log", "");
  const client = await serve(t, { command: mock({ log }) });
  const sent = () => readFileSync(log, "utf8").split('"sent"').length - 1;
  client.child.stdout.pause();
  const calls = range(64, () => client.call("picture", { bytes: 4 * megabyte }));
  await until(() => sent() >= 16);
  // A slow machine can only make fewer arrive.
  await sleep(1500);
  const whilePaused = sent();
  client.child.stdout.resume();
  for (const call of calls) assert.equal((await call).content[0].data.length, 4 * megabyte);
  assert.ok(whilePaused < 24, `${whilePaused} were taken`);
});
