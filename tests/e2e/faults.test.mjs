// Whatever breaks around weir, every request gets exactly one reply, and every cursor handed out still reads.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { range, serve } from "./support/results.mjs";
import {
  connect,
  hostFile,
  mock,
  pageOf,
  readPages,
  scratch,
  scratchFile,
  textOf,
  until,
} from "./support/weir.mjs";

const storeOf = (home) => join(home, ".local/state/weir/weir-store.db");
/** It does not compress, so storing it takes many writes. */
const noise = (bytes) => randomBytes(bytes / 2).toString("hex");

/** Gets `text` through weir, and gives its first page with what should follow. */
async function fetchText(client, text) {
  const { envelope, body } = await client.page("give", { file: scratchFile("text", text) });
  return { envelope, rest: text.slice(body.length) };
}

async function assertReads(client, { envelope: { cursor }, rest }) {
  assert.ok(cursor, "a cursor was handed out");
  const pages = await readPages(client.call, { cursor });
  assert.ok(pages.map((page) => page.body).join("") === rest, `${cursor} gives the rest`);
}

function assertOneReplyEach(client) {
  const ids = client.messages.filter((message) => !message.method).map(({ id }) => id);
  assert.deepEqual(
    ids.toSorted((a, b) => a - b),
    range(ids.length, (n) => n),
  );
}

test("kill -9 among writes loses no cursor", async (t) => {
  const shared = { home: scratch(), command: mock() };
  const handed = [];
  for (let round = 1; round <= 4; round += 1) {
    const client = await serve(t, { ...shared, status: "SIGKILL" });
    const last = handed.length + round;
    const keep = (fetched) => handed.push(fetched) === last && client.child.kill("SIGKILL");
    await Promise.allSettled(range(12, () => fetchText(client, noise(200_000)).then(keep)));
  }
  assert.ok(handed.length >= 10);
  const client = await serve(t, shared);
  for (const fetched of handed) await assertReads(client, fetched);
});

test("twenty processes share one store", async (t) => {
  const shared = { home: scratch(), command: mock() };
  const clients = await Promise.all(range(20, () => serve(t, shared)));
  const handed = await Promise.all(clients.flatMap((one) => range(3, () => fetchText(one, noise(60_000)))));
  await Promise.all(handed.map((fetched, index) => assertReads(clients[index % 20], fetched)));
  clients.forEach(assertOneReplyEach);
});

test("with no room for the store, replies fit and say so, and earlier cursors read", async (t) => {
  const client = await serve(t, { under: ["prlimit", "--fsize=600000:"] });
  const fetched = [];
  for (let n = 0; n < 20; n += 1) fetched.push(await fetchText(client, noise(100_000)));
  const refused = fetched.filter(({ envelope }) => !envelope.cursor);
  assert.ok(refused.length > 0 && refused.length < fetched.length);
  for (const { envelope } of refused) {
    assert.equal(envelope.result, undefined);
    assert.match(JSON.stringify(envelope), /not kept/);
  }
  for (const kept of fetched.filter(({ envelope }) => envelope.cursor)) await assertReads(client, kept);
  assertOneReplyEach(client);
});

test("a corrupt store gives an error for what it held, and takes new results", async (t) => {
  const shared = { home: scratch(), command: mock() };
  const before = await serve(t, shared);
  const { envelope } = await fetchText(before, noise(100_000));
  await before.close();
  writeFileSync(storeOf(shared.home), readFileSync(storeOf(shared.home)).fill("rot", 100));

  const client = await serve(t, shared);
  assert.ok((await client.call("read_result", { cursor: envelope.cursor })).isError);
  await assertReads(client, await fetchText(client, noise(100_000)));
  assert.match(client.stderr, /the store was damaged/);
});

test("a large reply arrives even if its server exits right after", async (t) => {
  const client = await serve(t);
  const { envelope } = pageOf(await client.call("pour", { piece: "kiln\\n", times: 4e6, thenExit: true }));
  assert.match(envelope.lines, / of 4000000$/);
});

test("a host that stops reading gets every reply once it reads again, but not a whole flood", async (t) => {
  const client = await serve(t);
  client.child.stdout.pause();
  const times = 40_000;
  const notifications = [{ method: "notifications/progress", progress: 1, message: "x".repeat(1000) }];
  const flood = client.call("notify", { notifications, times }, { _meta: { progressToken: "p" } });
  // weir logs this line once it has read the flood before it.
  client.call("flood", { line: "the end", times: 1 });
  await until(() => client.stderr.includes("the end"));
  const calls = range(200, (n) => client.json("save", { n }));
  client.child.stdout.resume();
  assert.deepEqual(
    await Promise.all(calls),
    range(200, (n) => ({ n })),
  );
  assert.equal(textOf(await flood), "sent");
  assert.ok(client.notifications("progress").length < times);
  assertOneReplyEach(client);
});

test("a server that floods and hangs holds up no call to another", async (t) => {
  const client = await connect(t, ["--config", hostFile({ noisy: mock(), calm: mock() })]);
  const hung = client.call("noisy_flood", { line: '{"jsonrpc":"2.0","id":0,"result":{}}' });
  for (let n = 0; n < 50; n += 1) assert.deepEqual(await client.json("calm_save", { n }), { n });
  client.child.kill();
  assert.match(textOf(await hung), /was shut down/);
  assertOneReplyEach(client);
});

test("locks that another process holds on the store and the statistics do not hold up the exit", async (t) => {
  const home = scratch();
  const folder = join(home, ".local/state/weir");
  mkdirSync(folder, { recursive: true });
  const locks = ["weir-store.db.lock", "weir-stats.db.lock"].flatMap((name) => ["flock", join(folder, name)]);
  const holder = spawn(locks[0], [...locks.slice(1), "cat"]);
  t.after(() => holder.stdin.end());
  holder.stdin.write("held");
  await once(holder.stdout, "data");

  const client = await connect(t, ["--", ...mock()], { home });
  await client.call("save");
  const large = client.call("give", { file: scratchFile("text", noise(200_000)) });
  await client.call("save");
  // Waiting for both locks would take 20 seconds.
  const limit = setTimeout(() => client.child.kill("SIGKILL"), 9000);
  client.child.kill();
  assert.equal(await client.exited, 0);
  clearTimeout(limit);
  assert.equal(pageOf(await large).envelope.cursor, undefined);
  assert.match(client.stderr, /not recorded.*keeps it locked/);
});
