// Servers that misbehave, and what becomes of their processes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  connect,
  environment,
  isRunning,
  mock,
  runWeir,
  scratchFile,
  textOf,
  until,
  weir,
} from "./support/weir.mjs";

test("noise on stdout is skipped and logged", async (t) => {
  const client = await connect(t, ["--", ...mock({ noisy: true })]);
  assert.equal(textOf(await client.call("wait", { ms: 0 })), "done");
  assert.ok(client.messages.every((message) => message.jsonrpc === "2.0"));
  await until(() => /skipped .*warming up/.test(client.stderr) && client.stderr.includes("chatter"));
});

test("a server's stderr is drained even when nobody reads weir's", async () => {
  const child = spawn(weir, ["call", "wait", '{"ms":0}', "--", ...mock({ noisy: true })], {
    env: environment(),
  });
  assert.equal(String(await once(child.stdout, "data")), "done\n");
  child.stderr.resume();
  await once(child, "close");
});

test("characters that arrive a byte at a time are whole", async (t) => {
  const client = await connect(t, ["--", ...mock()]);
  const line = '{"jsonrpc":"2.0","id":ID,"result":{"content":[{"type":"text","text":"茶🍵"}]}}\n';
  assert.equal(textOf(await client.call("raw", { line, drip: true })), "茶🍵");
});

test("a crash fails the open calls with its cause, replays none, and the next call restarts", async (t) => {
  const log = scratchFile("log", "");
  const client = await connect(t, ["--", ...mock({ log })]);
  const { pid } = await client.json("seen");
  for (const result of await Promise.all([client.call("wait"), client.call("crash")])) {
    assert.equal(result.isError, true);
    assert.match(textOf(result), /^Error: .*exited with status 3.*out of cheese/s);
  }
  assert.notEqual((await client.json("seen")).pid, pid);
  assert.equal(readFileSync(log, "utf8").match(/"name":"(crash|wait)"/g).length, 2);
});

test("a subscription outlives a restart", async (t) => {
  const client = await connect(t, ["--", ...mock()]);
  await client.request("resources/subscribe", { uri: "a:b" });
  await client.call("crash");
  assert.ok(
    (await client.json("seen")).seen.some(
      ({ method, params }) => method === "resources/subscribe" && params.uri === "a:b",
    ),
  );
});

test("a death in mid-message, a malformed reply and a hang each get one clear error", async (t) => {
  const client = await connect(t, ["--timeout", "2", "--", ...mock()]);
  const errorFor = async (args) => textOf(await client.call("raw", args));
  assert.match(
    await errorFor({ line: '{"result":{"content":[{"type":"te', thenExit: true }),
    /exited with status 0/,
  );
  assert.match(
    await errorFor({ line: '{"result":{"n":NaN},"jsonrpc":"2.0","id":ID}\n' }),
    /sent invalid JSON/,
  );
  assert.match(await errorFor({ line: '{"jsonrpc":"2.0","id":ID,"result":4}\n' }), /result is not an object/);
  assert.match(await errorFor({ line: "" }), /did not answer within 2 s/);
  assert.equal(textOf(await client.call("wait", { ms: 0 })), "done");
  const ids = client.messages.map(({ id }) => id);
  assert.deepEqual(ids, [...new Set(ids)]);
});

test("a missing command is named to the host and on stderr", async (t) => {
  const client = await connect(t, ["--", "no-such-server"], { revision: null, status: 1 });
  await assert.rejects(
    client.request("initialize", { protocolVersion: "2025-11-25" }),
    /'no-such-server': command not found/,
  );
  assert.match(runWeir(["run", "--", "no-such-server"]).stderr, /'no-such-server': command not found/);
});

for (const [ending, status] of [
  ["the end of its input", 0],
  ["SIGTERM", 0],
  ["SIGKILL", "SIGKILL"],
]) {
  test(`the whole process group goes when weir ends by ${ending}`, async (t) => {
    const client = await connect(t, ["--", "sh", "-c", '"$@"; exit', "sh", ...mock({ stubborn: true })], {
      status,
    });
    const { pid, child } = await client.json("fork");
    assert.ok(isRunning(pid) && isRunning(child));
    if (ending.startsWith("SIG")) client.child.kill(ending);
    else client.close();
    await client.exited;
    await until(() => !isRunning(pid) && !isRunning(child));
  });
}

test("requests that are open when the input ends are still answered", () => {
  const requests = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {} } },
    { id: 2, method: "tools/call", params: { name: "wait" } },
  ];
  const input = requests.map((request) => JSON.stringify({ jsonrpc: "2.0", ...request })).join("\n");
  const { stdout, status } = runWeir(["run", "--", ...mock()], { input });
  assert.equal(status, 0);
  assert.deepEqual(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).id),
    [1, 2],
  );
});
