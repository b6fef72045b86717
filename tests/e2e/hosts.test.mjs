// What real hosts send, and what they must get back. The caps here are the hosts' own, not the profiles'.
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { test } from "node:test";
import {
  connect,
  hostFile,
  mock,
  official,
  pageOf,
  scratch,
  scratchFile,
  textOf,
  until,
} from "./support/weir.mjs";

const modern = "2026-07-28";
const codex = (model) => ({
  host: "codex-mcp-client",
  revision: modern,
  _meta: { "x-codex-turn-metadata": { model } },
});
const hosts = {
  "Claude Code": { host: "claude-code", revision: modern, cap: 50_000 },
  "Codex in code mode": { ...codex("gpt-6.3-astra"), cap: 39_961 },
  "Codex calling directly": { ...codex("gpt-5.5"), cap: 47_964 },
  "Codex with an unknown model": { ...codex("new"), cap: 11_964 },
  // It adds this argument to every tool.
  "Gemini CLI": { host: "gemini-cli-mcp-client", cap: 39_959, added: { wait_for_previous: true } },
};

for (const [name, { cap, _meta, added, ...identity }] of Object.entries(hosts)) {
  test(`${name} gets pages that are below its cap, and use most of it`, async (t) => {
    const path = scratchFile("big.c", 'puts("汉字\\n");\n'.repeat(30_000));
    const client = await connect(
      t,
      ["--budget", "100000", "--", ...official("filesystem", dirname(path))],
      identity,
    );
    const first = await client.call("read_text_file", { path, ...added }, { _meta });
    const second = await client.call(
      "read_result",
      { cursor: pageOf(first).envelope.cursor, ...added },
      { _meta },
    );
    const size = ({ content }) => Buffer.byteLength(JSON.stringify({ content }));
    assert.ok(
      size(first) <= cap && size(second) <= cap && size(second) > cap * 0.75,
      `${size(second)} bytes`,
    );
  });
}

for (const revision of ["2025-11-25", modern]) {
  test(`the call that starts a server does not overtake the roots of a ${revision} host`, async (t) => {
    const options = { home: scratch(), revision, capabilities: { roots: {} } };
    const command = ["--", ...mock({ wantsRoots: true, delay: 200 })];
    // With its tools cached, nothing but the call waits for the server.
    const earlier = await connect(t, command, options);
    await earlier.tools();
    await earlier.close();

    const client = await connect(t, command, options);
    client.answer = () => ({ roots: [] });
    let result = await client.call("seen");
    if (result.inputRequests) {
      const inputResponses = { [Object.keys(result.inputRequests)[0]]: client.answer() };
      result = await client.call("seen", {}, { inputResponses, requestState: result.requestState });
    }
    const { seen } = JSON.parse(textOf(result));
    assert.ok(
      seen.some(({ id }) => id === "ask-0"),
      JSON.stringify(seen),
    );
  });
}

test("a host is not shown the tools that a server listed for a host of other abilities", async (t) => {
  const home = scratch();
  const file = hostFile({ a: official("everything"), b: mock() });
  const list = async (capabilities) => {
    const client = await connect(t, ["--config", file, "--catalog", "full"], { home, capabilities });
    const hasRootsTool = async () => (await client.tools()).some(({ name }) => name === "a_get-roots-list");
    return { client, hasRootsTool };
  };
  const withRoots = await list({ roots: {} });
  await until(withRoots.hasRootsTool);
  await withRoots.client.close();
  assert.equal(await (await list({})).hasRootsTool(), false);
});
