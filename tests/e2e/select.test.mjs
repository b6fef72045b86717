// Preselection, by `weir select` and by `weir run --select`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, mock, pageOf, runWeir, scratchFile } from "./support/weir.mjs";

const tools = Object.entries({
  list_bugs: "List the open bugs.",
  send_mail: "Send an email.",
  get_forecast: "The weather in a city.",
  page_engineer: "Wakes someone up.",
}).map(([name, description]) => ({
  name,
  description,
  inputSchema: { type: "object" },
  annotations: { readOnlyHint: true },
}));
const message = "Which bugs are open? Then email Ada.";

function selected(args, options) {
  const { status, stdout, stderr } = runWeir(["select", ...args], options);
  assert.equal(status, 0, stderr);
  return stdout.trim().split("\n").sort();
}

test("select names a tool for each step", () => {
  assert.deepEqual(selected([message, "--", ...mock({ tools })]), ["list_bugs", "send_mail"]);
  assert.deepEqual(selected(["-", "--", ...mock({ tools })], { input: "明天天气怎么样" }), ["get_forecast"]);
});

test("select falls back to every tool that is not denied", () => {
  const names = selected(["Hello!", "--deny", "send_*", "--", ...mock({ tools })]);
  assert.deepEqual(names, ["get_forecast", "list_bugs", "page_engineer"]);
});

test("select follows the configuration's keyword rules", () => {
  const config = scratchFile("weir.toml", '[[select]]\nwords = ["sev one"]\ntools = ["page_*"]\n');
  assert.deepEqual(selected(["A Sev One!", "--config", config, "--", ...mock({ tools })]), ["page_engineer"]);
});

test("select gives definitions, from a saved list in any of its forms", () => {
  for (const saved of [{ tools }, tools, { jsonrpc: "2.0", id: 1, result: { tools } }]) {
    const file = scratchFile("saved.json", JSON.stringify(saved));
    const [json] = selected(["rain", "--json", "--catalog", "search", "--tools", file]);
    const shown = JSON.parse(json).tools.map(({ name, description }) => [name, description]);
    assert.deepEqual(shown, [["get_forecast", "The weather in a city."]]);
  }
});

test("select says why it has no tools", () => {
  for (const [args, cause] of [
    [["--tools", scratchFile("saved.json", "{}")], /saved\.json has no "tools" array/],
    [["--", "weir-no-such-server"], /weir-no-such-server/],
  ]) {
    const { status, stderr } = runWeir(["select", "rain", ...args]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test("run --select lists the selection, and the rest can be found and called", async (t) => {
  const client = await connect(t, ["--select", message, "--", ...mock({ tools })]);
  const listed = (await client.tools()).map(({ name }) => name);
  assert.deepEqual(
    listed.filter((name) => tools.some((tool) => tool.name === name)),
    ["list_bugs", "send_mail"],
  );
  const [{ name, via }] = pageOf(await client.call("find_tools", { query: "weather" })).lines();
  assert.ok(listed.includes("find_tools") && listed.includes(via));
  assert.equal((await client.json(via, { name, arguments: {} })).called, "get_forecast");
});
