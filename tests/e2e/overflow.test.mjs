// The less travelled routes by which a long text could reach a host whole.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, mock, pageOf, readFull } from "./support/weir.mjs";

const modern = "2026-07-28";
const long = "a line of the report\n".repeat(20_000);
const content = [{ type: "text", text: long }];
const envelopeIn = (text) => JSON.parse(text.slice(0, text.indexOf("\n")));

for (const [era, revision, members] of [
  ["legacy", "2025-11-25", { resultType: "matrix" }],
  ["legacy", modern, { resultType: "matrix" }],
  ["modern", "2025-11-25", { resultType: "matrix" }],
  ["legacy", "2025-11-25", { task: { taskId: "of its own" } }],
]) {
  test(`a ${era} server's result with ${JSON.stringify(members)} is paged for a ${revision} host`, async (t) => {
    const client = await connect(t, ["--", ...mock({ era, results: { give: { content, ...members } } })], {
      revision,
    });
    const { envelope } = pageOf(await client.call("give"));
    assert.ok((await readFull(client.call, envelope.result)) === long);
  });
}

test("an error of any method is paged", async (t) => {
  const client = await connect(t, ["--", ...mock()]);
  const { error } = await client.exchange("acme/fail", { error: { code: 7, message: long } });
  assert.equal(error.code, 7);
  assert.ok(error.message.length < 10_000);
  assert.ok((await readFull(client.call, envelopeIn(error.message).result)) === long);
});

test("a public resource's page is private, since only its caller can read on", async (t) => {
  const server = mock({ era: "modern", results: { "file:///long": long }, cacheScope: "public" });
  const client = await connect(t, ["--", ...server], { revision: modern });
  const read = (uri) => client.request("resources/read", { uri });
  assert.equal((await read("file:///short")).cacheScope, "public");
  assert.equal((await read("file:///long")).cacheScope, "private");
});
