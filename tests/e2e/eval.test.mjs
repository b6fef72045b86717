// `weir eval` against a scripted model, over HTTP in both dialects and through files.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { environment, mock, runWeir, scratch, scratchFile, weir } from "./support/weir.mjs";

const key = "sk-test-0123456789";
const inputSchema = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };
const tools = [
  { name: "get_jar", description: "Get a jar.", inputSchema, annotations: { readOnlyHint: true } },
  { name: "delete_jar", description: "Delete a jar.", inputSchema },
];
const jsonLines = (objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join("");
const cases = scratchFile(
  "cases.jsonl",
  jsonLines([
    { request: "Show jar 7", tools: ["get_jar"], arguments: { id: 7 } },
    { request: "Erase jar 8", tools: ["delete_jar"], arguments: { id: 8 } },
  ]),
);
const saved = ["--tools", scratchFile("pantry.json", JSON.stringify({ tools }))];

/** Each dialect reads a request into tool names, the user's text and tool results, and writes calls. */
const dialects = {
  openai: {
    path: "/v1/chat/completions",
    keyOf: (headers) => headers.authorization?.replace("Bearer ", ""),
    read: ({ tools, messages }) => ({
      names: tools.filter((tool) => tool.function.parameters).map((tool) => tool.function.name),
      request: messages.find(({ role }) => role === "user").content,
      results: messages
        .filter(({ role }) => role === "tool")
        .map(({ tool_call_id, content }) => [tool_call_id, content]),
    }),
    write(calls) {
      const tool_calls = calls.map(([name, args], i) => ({
        id: `c${i}`,
        function: { name, arguments: JSON.stringify(args) },
      }));
      return { choices: [{ message: { role: "assistant", content: null, tool_calls } }] };
    },
  },
  anthropic: {
    path: "/v1/messages",
    keyOf: (headers) => headers["anthropic-version"] && headers["x-api-key"],
    read: ({ tools, messages }) => ({
      names: tools.filter((tool) => tool.input_schema).map((tool) => tool.name),
      request: messages[0].content,
      results: (messages[2]?.content ?? []).map(({ tool_use_id, content }) => [tool_use_id, content]),
    }),
    write: (calls) => ({
      content: [
        { type: "text", text: "On it." },
        ...calls.map(([name, input], i) => ({ type: "tool_use", id: `c${i}`, name, input })),
      ],
    }),
  },
};

/** Calls the right tool, after two look-ups at once if it is not listed. */
function goodModel({ names, request, results }) {
  const name = request.startsWith("Show") ? "get_jar" : "delete_jar";
  const args = { id: Number(request.at(-1)) };
  if (names.includes(name)) return [[name, args]];
  if (results.length === 0) return ["jars", request].map((query) => ["find_tools", { query }]);
  const best = JSON.parse(new Map(results).get("c1").split("\n")[0]);
  return [[best.via, { name: best.name, arguments: args }]];
}

async function serve(t, handle) {
  const server = createServer(async (request, response) => {
    const [status, body] = handle(request, await json(request));
    response.writeHead(status, { "retry-after": "0" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return ["--endpoint", `http://127.0.0.1:${server.address().port}/v1/`, "--model", "scripted"];
}

function speak({ path, keyOf, read, write }, model) {
  return ({ url, headers }, body) =>
    url === path && keyOf(headers) === key && body.model === "scripted"
      ? [200, write(model(read(body)))]
      : [400, {}];
}

/** Not `runWeir`, which would block the model in this process. */
function evaluate(args) {
  const env = environment(scratch(), { WEIR_API_KEY: key });
  return new Promise((done) => {
    execFile(weir, ["eval", cases, ...args], { env }, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

for (const [api, dialect] of Object.entries(dialects)) {
  test(`eval answers look-ups and runs no tool, in the ${api} dialect`, async (t) => {
    const log = scratchFile("log", "");
    const endpoint = await serve(t, speak(dialect, goodModel));
    const { status, stdout, stderr } = await evaluate([
      ...endpoint,
      "--api",
      api,
      "--json",
      "--catalog",
      "search",
      "--",
      ...mock({ tools, log }),
    ]);
    assert.equal(status, 0, stdout + stderr);
    const { raw, weir: shaped } = JSON.parse(stdout);
    assert.deepEqual(
      [raw.right, raw.lookups, shaped.catalog, shaped.right, shaped.lookups],
      [2, 0, "search", 2, 4],
    );
    assert.ok(shaped.tokens_per_case > 2 * shaped.definition_tokens);
    assert.match(readFileSync(log, "utf8"), /tools\/list/);
    assert.doesNotMatch(readFileSync(log, "utf8"), /tools\/call/);
  });
}

test("eval fails when accuracy drops, and names the mistake", async (t) => {
  const careless = (turn) => goodModel(turn).map(([name, args]) => [name.replace("risky", "read"), args]);
  const args = [...(await serve(t, speak(dialects.openai, careless))), "--catalog", "search", ...saved];
  const { status, stdout } = await evaluate(args);
  assert.equal(status, 1);
  assert.match(stdout, /search, line 2: called call_read, which refused/);
  assert.match(stdout, /Failed: accuracy changes by -50\.0 points/);
  assert.equal((await evaluate([...args, "--max-drop", "50"])).status, 0);
});

test("eval retries a busy endpoint", async (t) => {
  const refusals = [429, 503, 429];
  const answer = speak(dialects.openai, goodModel);
  const endpoint = await serve(t, (...request) =>
    refusals.length > 0 ? [refusals.pop(), {}] : answer(...request),
  );
  assert.match((await evaluate([...endpoint, ...saved])).stdout, /raw +2\/2/);
});

test("an endpoint's failure is an error that hides the key", async (t) => {
  for (const [reply, cause] of [
    [[401, { error: { message: `Wrong key ${key}\u001b[2J` } }], /HTTP 401: Wrong key \*+\\x1b/],
    [[500, `${"x".repeat(290)}${key}`], /HTTP 500/],
    [[200, { choices: [] }], /no OpenAI chat completion/],
  ]) {
    const { status, stdout, stderr } = await evaluate([...(await serve(t, () => reply)), ...saved]);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /sk-test/);
  }
});

test("eval goes through files, round by round", () => {
  const folder = scratch();
  const run = (...more) =>
    runWeir(["eval", cases, "--export", folder, "--catalog", "search", ...saved, ...more]);
  const answer = (file, calls) =>
    writeFileSync(
      join(folder, file),
      jsonLines(
        Object.entries(calls).map(([id, [name, args]]) => ({ id: Number(id), name, arguments: args })),
      ),
    );
  assert.equal(run().status, 3);
  assert.doesNotMatch(readFileSync(join(folder, "search/prompt-1.md"), "utf8"), /"id":7/);

  answer("raw/answers-1.jsonl", { 1: ["get_jar", { id: 7 }], 2: ["delete_jar", { id: 8 }] });
  answer("search/answers-1.jsonl", {
    1: ["call_read", { name: "get_jar", arguments: { id: 7 } }],
    2: ["find_tools", { query: "erase" }],
  });
  const [{ prompt }, ...others] = JSON.parse(run("--json").stdout).waiting;
  assert.deepEqual([prompt, others], [join(folder, "search/prompt-2.md"), []]);
  assert.match(readFileSync(prompt, "utf8"), /It answered:\n\{"name":"delete_jar"/);

  answer("search/answers-2.jsonl", { 2: ["call_risky", { name: "delete_jar", arguments: { id: 8 } }] });
  const scored = run();
  assert.equal(scored.status, 0, scored.stderr);
  assert.match(scored.stdout, /search +2\/2/);

  const stale = run("--config", scratchFile("weir.toml", "[tools.get_jar]\npin = true\n"));
  assert.equal(stale.status, 2);
  assert.match(stale.stderr, /have changed since .*search\/prompt-1\.md/);
});

test("with no model, eval reports search recall", () => {
  const { status, stdout } = runWeir(["eval", cases, ...saved]);
  assert.equal(status, 0);
  assert.match(stdout, /first: 2\/2 \(100\.0%\)/);
});

test("eval explains bad options and bad cases", () => {
  for (const [args, cause] of [
    [[cases, "--model", "m"], /--endpoint and --model go together/],
    [[cases, "--jobs", "0"], /--jobs must be at least 1/],
    [[cases, "--key-variable", "UNSET"], /--key-variable names is not set/],
    [[cases, "--deny", "delete_*"], /cases\.jsonl:2: no tool is named "delete_jar"/],
  ]) {
    const { status, stderr } = runWeir(["eval", ...args, ...saved]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});
