// `weir lint` as a gate: on live servers and saved catalogs, with a baseline and SARIF.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { mock, official, runWeir, scratch, scratchFile } from "./support/weir.mjs";

const lint = (...args) => runWeir(["lint", ...args]);
const broken = (...args) =>
  JSON.parse(lint("--json", ...args).stdout).findings.map((it) => `${it.tool} ${it.rule}`);
const saved = (tools, name = "shop.json") => scratchFile(name, JSON.stringify({ tools }, null, 2));

const tool = (name, description, properties = {}, annotations = { readOnlyHint: true }) => ({
  name,
  description,
  inputSchema: { type: "object", properties },
  annotations,
});
const text = { type: "string" };
const paging = { limit: { type: "integer", default: 10 }, cursor: text };
const good = [
  tool("list_parts", "List parts, newest first. Pass next_cursor as cursor for the next page.", paging),
  tool("search_parts", "Find parts by words in their name.", { query: text, ...paging }),
  tool("get_part", "Get one part by its id.", { id: text }),
  tool("delete_part", "Delete a part for good.", { id: text }, { destructiveHint: true }),
];
const wordy = (length) => tool("get_price", "x".repeat(length));

test("is quiet on a good server", () => {
  const { status, stdout, stderr } = lint("--call", 'list_parts {"limit":5}', "--", ...mock({ tools: good }));
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(stderr, /no findings in 4 tools and 1 sample call\n$/);
});

test("judges a real server and what it returns", () => {
  const path = scratchFile("big.txt", "a line of some length\n".repeat(9000));
  const call = `read_text_file ${JSON.stringify({ path })}`;
  const found = broken("--call", call, "--", ...official("filesystem", join(path, "..")));
  for (const expected of ["read_text_file oversize-result", "search_files unbounded-list"]) {
    assert.ok(found.includes(expected), `${expected} in ${found}`);
  }
  assert.deepEqual(
    found.filter((it) => /invalid-|missing-|silent-|list_allowed_directories unbounded/.test(it)),
    [],
  );
});

test("counts what a model would read, and names only the hosts that a result overflows", () => {
  const calls = scratchFile("calls.jsonl", JSON.stringify({ tool: "get_part", result: "1 2 ".repeat(4001) }));
  const { stdout } = lint(saved(good), "--calls", calls);
  assert.match(stdout, /takes 16004 tokens, .* overflows .*cline/);
  assert.doesNotMatch(stdout, /claude|gemini/);

  // Python writes every Chinese character as an escape, which no model sees.
  const list = JSON.stringify([tool("get_part", "零件", { id: { description: "零件的编号".repeat(60) } })]);
  const escaped = list.replace(/[^ -~]/g, (it) => `\\u${it.charCodeAt(0).toString(16)}`);
  assert.equal(lint(scratchFile("escaped.json", escaped)).status, 0);
});

test("gives a place and a fix, and exits by level", () => {
  const file = saved([...good, wordy(101)]);
  const line =
    readFileSync(file, "utf8")
      .split("\n")
      .findIndex((it) => it.includes('"get_price"')) + 1;
  const { status, stdout } = lint(file);
  assert.equal(status, 1);
  assert.match(
    stdout,
    new RegExp(`^${file}:${line}: warning: shop/get_price: .* 101 .*\\[description-length\\]\n  Fix: .+\n$`),
  );
  assert.equal(lint(file, "--fail-on", "error").status, 0);
  assert.equal(lint(file, "--deny", "get_price").status, 0);
});

test("takes its rules from weir.toml, and names a wrong one", () => {
  const file = saved([wordy(150)]);
  const withRules = (rules, ...more) => lint(file, "--config", scratchFile("weir.toml", rules), ...more);
  assert.equal(withRules("[lint.description-length]\nlimit = 150\n").status, 0);
  assert.equal(withRules('[lint.description-length]\nignore = ["get_*"]\n').status, 0);
  assert.equal(withRules('[lint]\ndescription-length.level = "note"\n').status, 0);
  assert.equal(withRules('[lint]\ndescription-length.level = "note"\n', "--fail-on", "note").status, 1);
  const wrong = withRules("\n[lint.description_length]\nlimit = 150\n");
  assert.equal(wrong.status, 2);
  assert.match(wrong.stderr, /weir\.toml:2: .*description-length/);
});

test("a baseline accepts what is there, and fails what is new or grows", () => {
  const baseline = join(scratch(), "baseline.json");
  const against = (tools, ...more) => lint(saved(tools), "--baseline", baseline, ...more);
  assert.match(against([wordy(150)]).stderr, /--update-baseline writes one/);
  assert.equal(against([wordy(150)], "--update-baseline").status, 0);
  assert.equal(against([wordy(140)]).status, 0);
  assert.equal(lint("--baseline", baseline, "--", ...mock({ tools: [wordy(150)] })).status, 0);
  assert.match(against([wordy(151)]).stdout, /The baseline allows 150/);
  assert.equal(against([wordy(150), tool("a.b", "Other")]).status, 1);
  assert.match(against(good).stderr, /would drop 1 /);

  // As an editor on Windows saves it.
  writeFileSync(baseline, `\ufeff${readFileSync(baseline, "utf8").replaceAll("\n", "\r\n")}`);
  assert.equal(against([wordy(150)]).status, 0);
  for (const [content, cause] of [
    ['{"version":2}', /newer weir/],
    ["{}", /no baseline/],
    ["<<<<<<<", /baseline\.json: /],
  ]) {
    writeFileSync(baseline, content);
    const { status, stderr } = against(good);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test("never passes, or writes a baseline, when something could not be checked", () => {
  const baseline = join(scratch(), "baseline.json");
  const down = lint("--baseline", baseline, "--update-baseline", "--sarif", "-", "--", "/no/such/server");
  assert.equal(down.status, 2);
  assert.equal(JSON.parse(down.stdout).runs[0].invocations[0].executionSuccessful, false);
  assert.equal(existsSync(baseline), false);
  const results = { get_part: { isError: true, content: [{ type: "text", text: "the token expired" }] } };
  const failed = lint("--call", "get_part {}", "--", ...mock({ tools: good, results }));
  assert.equal(failed.status, 2);
  assert.match(failed.stderr, /the token expired/);
});

test("writes SARIF with source lines, in which a server's text stays text", () => {
  const source = scratchFile("my server.js", '// get_price\n\nserver.registerTool("get_price", {});\n');
  const sarif = join(scratch(), "lint.sarif");
  const server = mock({ tools: [wordy(101), tool("[x](y){0}\u001b[2J", "Odd")] });
  const { stdout } = lint("--sarif", sarif, "--source", source, "--", ...server);
  assert.ok(stdout.includes("\\x1b[2J") && !stdout.includes("\u001b"));
  const { version, runs } = JSON.parse(readFileSync(sarif, "utf8"));
  const [first, second] = runs[0].results;
  assert.equal(version, "2.1.0");
  assert.equal(runs[0].tool.driver.rules[first.ruleIndex].id, "description-length");
  assert.deepEqual(first.locations[0].physicalLocation, {
    artifactLocation: { uri: `file://${source.replace(" ", "%20")}` },
    region: { startLine: 3 },
  });
  assert.match(first.message.text, / Fix: /);
  assert.ok(second.message.text.includes("\\[x\\](y){{0}}"));
  assert.notDeepEqual(first.partialFingerprints, second.partialFingerprints);
});
