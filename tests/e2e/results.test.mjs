// Nothing overflows and nothing is lost, whatever a server returns.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { asResult, range, serve, tickets, tokensOf } from "./support/results.mjs";
import { sdkClients } from "./support/sdk-clients.mjs";
import { mock, pageOf, readFull, readPages, scratch, scratchFile, textOf } from "./support/weir.mjs";

const budget = (tokens) => ["--budget", String(tokens)];

for (const [name, open] of Object.entries(sdkClients)) {
  test(`${name}, which validates, accepts a page in place of structured content`, async (t) => {
    const structuredContent = { bins: range(900, (n) => ({ bin: n, count: n * 7 })) };
    const outputSchema = { type: "object", properties: { bins: { type: "array" } }, required: ["bins"] };
    const server = mock({
      tools: [{ name: "histogram", inputSchema: { type: "object" }, outputSchema }],
      results: { histogram: { ...asResult(structuredContent), structuredContent } },
    });
    const { client, call } = await open(t, [...budget(200), "--", ...server]);
    assert.equal((await client.listTools()).tools[0].outputSchema, undefined);
    const { envelope, text } = pageOf(await call("histogram"));
    assert.ok(tokensOf(text) <= 200);
    assert.match(envelope.rows, /of 900$/);
    assert.deepEqual(JSON.parse(await readFull(call, envelope.result)), structuredContent);
  });
}

test("both halves of a result reach the model: untouched if small, else in one text", async (t) => {
  const small = { ...asResult("kiln is cool"), structuredContent: { ms: 4 } };
  const longText = { ...asResult(tickets(200)), structuredContent: { ms: 4 } };
  const longData = { ...asResult("kiln is cool"), structuredContent: { items: tickets(200) } };
  const weir = await serve(t, { results: { small, longText, longData } });
  assert.deepEqual(await weir.call("small"), small);
  for (const [name, aside] of Object.entries({ longText: '"ms":4', longData: "kiln is cool" })) {
    const result = await weir.call(name);
    assert.equal(result.structuredContent, undefined);
    assert.equal(result.content.length, 1);
    assert.ok(textOf(result).includes(aside) && textOf(result).includes("Kiln 1 is cold"));
  }
});

test("images and links keep their type, order and bytes beside a page", async (t) => {
  const image = { type: "image", mimeType: "image/png", data: "iVBORw0K".repeat(20_000) };
  const link = { type: "resource_link", uri: "file:///kiln.txt", name: "kiln" };
  const [text] = asResult(tickets(200)).content;
  const weir = await serve(t, { results: { shot: { content: [image, text, link] } } });
  const { content } = await weir.call("shot");
  assert.deepEqual([content[0], content[1].type, content[2], content.length], [image, "text", link, 3]);
  assert.equal(pageOf({ content: [content[1]] }).envelope.rows, "1-10 of 200");
});

test("numbers keep their digits in arguments, tables, filters and joins", async (t) => {
  const lots = `[${range(900, (n) => `{"lot":${9223372036854774000n + BigInt(n)},"fee":2.50}`)}]`;
  const weir = await serve(t, { texts: { lots }, writes: ["echo"] });
  const exact = '{"lot":9223372036854775783,"fee":2.50}';
  weir.write(
    `{"jsonrpc":"2.0","id":"raw","method":"tools/call","params":{"name":"echo","arguments":${exact}}}`,
  );
  assert.ok(textOf((await weir.replyTo("raw")).result).includes(exact));

  const { envelope, body } = await weir.page("lots");
  assert.ok(body.includes("[9223372036854774001,2.50]"));
  const other = (await weir.page("lots")).envelope.result;
  const sql = `select t.lot, o.fee from t join ${other} o on o.lot = t.lot where t.lot = 9223372036854774783`;
  assert.equal(
    (await weir.read({ result: envelope.result, sql })).body,
    '["lot","fee"]\n[9223372036854774783,2.50]',
  );
});

test("null, the empty string and the word stay apart, and full tells null from absent", async (t) => {
  const cells = range(500, () => [{ t: null }, { t: "" }, { t: "null" }, {}]).flat();
  const weir = await serve(t, { texts: { cells }, args: budget(1000) });
  const { envelope, lines } = await weir.page("cells");
  assert.deepEqual(lines().slice(0, 5), [["t"], [null], [""], ["null"], [null]]);
  assert.equal(await readFull(weir.call, envelope.result), JSON.stringify(cells));
});

test("a page says which items it shows, where they are and how to get the rest", async (t) => {
  const pegs = range(700, (n) => n);
  const weir = await serve(t, { texts: { board: { pegs } }, args: budget(200) });
  const first = await weir.page("board");
  const { rows, path, truncated, cursor, next } = first.envelope;
  assert.deepEqual({ rows, path, truncated }, { rows: "1-10 of 700", path: "pegs", truncated: true });
  assert.match(next, /read_result.*cursor/);
  const pages = [first, ...(await readPages(weir.call, { cursor }))];
  assert.deepEqual(
    pages.flatMap((page) => page.lines().slice(1).flat()),
    pegs,
  );
  assert.equal(pages.at(-1).envelope.truncated, false);
});

test("source code comes as exact slices that advance, end and join to the original", async (t) => {
  const code = range(1500, (n) => `if (!ok${n})\r\n\treturn  -1;\r\n`).join("");
  const weir = await serve(t, { texts: { code }, args: budget(1000) });
  const first = await weir.page("code");
  const pages = [first, ...(await readPages(weir.call, { cursor: first.envelope.cursor }))];
  assert.ok(pages.every(({ text, body }) => body !== "" && tokensOf(text) <= 1000));
  assert.equal(pages.map((page) => page.body).join(""), code);
  const { body } = await weir.read({ result: first.envelope.result, lines: "3-4" });
  assert.equal(body, "if (!ok2)\r\n\treturn  -1;\r\n");
});

test("a cursor survives a restart, and a lost one gives an error and no other data", async (t) => {
  const before = await serve(t, { texts: { old: tickets(200), fresh: range(3000, (n) => ({ n })) } });
  const { envelope } = await before.page("old");
  const query = await before.read({
    result: envelope.result,
    sql: "select id, body from t order by id desc",
  });
  await before.close();

  const after = await serve(t, { command: before.command, home: before.home });
  await after.call("fresh");
  assert.equal((await after.rows({ cursor: envelope.cursor }))[0][0], 11);
  const lastShown = query.lines().at(-1)[0];
  assert.equal((await after.rows({ cursor: query.envelope.cursor }))[0][0], lastShown - 1);

  const stranger = await serve(t, { texts: { other: "x" }, home: before.home });
  const refusal = await stranger.call("read_result", { cursor: envelope.cursor });
  assert.equal(refusal.isError, true);
  assert.match(textOf(refusal), /there is no result/);
});

test("the end of a result is reached by the advised call, or the page says that it was not kept", async (t) => {
  const texts = { ores: `${range(3000, (n) => `ore(${n});\n`).join("")}zinc-41` };
  const weir = await serve(t, { texts, args: budget(1000) });
  const { envelope } = await weir.page("ores");
  assert.match((await weir.read({ result: envelope.result, grep: "zinc" })).body, /^3001: zinc-41$/m);
  assert.ok((await readPages(weir.call, { cursor: envelope.cursor })).at(-1).body.endsWith("zinc-41"));

  const belowAFile = join(scratchFile("plain", ""), "store");
  const unkept = await (await serve(t, { texts, args: [...budget(1000), "--store", belowAFile] })).page(
    "ores",
  );
  assert.ok(tokensOf(unkept.text) <= 1000 && texts.ores.startsWith(unkept.body));
  assert.deepEqual([unkept.envelope.result, unkept.envelope.cursor], [undefined, undefined]);
  assert.equal(unkept.envelope.truncated, true);
  assert.match(unkept.envelope.next, /not kept/);
});

test("one long value is paged inside, between characters", async (t) => {
  const body = "茶🍵 steeps ".repeat(9000);
  const weir = await serve(t, { texts: { note: { body } }, args: budget(2000) });
  const pages = await readPages(weir.call, {
    result: (await weir.page("note")).envelope.result,
    path: "body",
  });
  assert.ok(pages.length > 10);
  assert.ok(
    pages.every(({ text }) => tokensOf(text) <= 2000 && text.isWellFormed() && !text.includes("\uFFFD")),
  );
  assert.equal(pages.map((page) => page.body).join(""), body);
});

test("a host's caps in bytes and lines hold, envelope included", async (t) => {
  const texts = { lines: "ab\n".repeat(400), chinese: "茶".repeat(5000) };
  const settings = "[hosts.tight]\nmax_bytes = 4000\nmax_lines = 50\n";
  const weir = await serve(t, { texts, settings, args: ["--host", "tight"] });
  const call = async (name, args) => {
    const result = await weir.call(name, args);
    assert.ok(Buffer.byteLength(JSON.stringify(result)) <= 4000);
    assert.ok(textOf(result).split("\n").length <= 50);
    return result;
  };
  for (const [name, text] of Object.entries(texts)) {
    assert.equal(await readFull(call, pageOf(await call(name)).envelope.result), text);
  }
});

test("a long error keeps its flag and its last line", async (t) => {
  const failure = {
    ...asResult(`${"  at frame\n".repeat(20_000)}cause: the flue is blocked`),
    isError: true,
  };
  const result = await (await serve(t, { results: { failure } })).call("failure");
  assert.equal(result.isError, true);
  assert.equal(pageOf(result).envelope.error, "the call failed");
  assert.ok(textOf(result).endsWith("the flue is blocked") && tokensOf(textOf(result)) <= 2100);
});

test("a partial view says so, and a write that holds its marker never reaches the server", async (t) => {
  const note = { id: 7, title: "Glazes", body: range(2500, (n) => `Recipe ${n} needs more ash.`).join(" ") };
  const log = join(scratch(), "log");
  const weir = await serve(t, { texts: { note }, writes: ["save"], server: { log } });
  const { envelope, lines } = await weir.page("note");
  assert.match(envelope.next, /read full before writing/);
  const [, clipped] = lines().find(([path]) => path === "body");

  const refusal = await weir.call("save", { id: 7, body: `${clipped} And salt.` });
  assert.equal(refusal.isError, true);
  assert.ok(!readFileSync(log, "utf8").includes('"name":"save"'));
  const advised = JSON.parse(textOf(refusal).match(/read_result (\{.*\})/)[1]);
  const body = (await readPages(weir.call, advised)).map((page) => page.body).join("");
  assert.equal(body, note.body);
  await weir.call("save", { body });
  assert.ok(readFileSync(log, "utf8").includes(body));
});

test("resources and prompts past the cap stay reachable, and others untouched", async (t) => {
  const long = range(4000, (n) => `Step ${n}: wedge the clay.\n`).join("");
  const results = { "file:///long": long, "ui://kiln/app": long, recipe: long };
  const weir = await serve(t, { server: { results, prompts: [{ name: "recipe" }] } });
  const resource = async (uri) => (await weir.request("resources/read", { uri })).contents[0];
  const [message] = (await weir.request("prompts/get", { name: "recipe" })).messages;
  const paged = await resource("file:///long");
  assert.deepEqual([paged.uri, message.role], ["file:///long", "user"]);
  for (const { text } of [paged, message.content]) {
    assert.ok(tokensOf(text) <= 8000);
    assert.equal(await readFull(weir.call, pageOf(asResult(text)).envelope.result), long);
  }
  assert.equal((await resource("ui://kiln/app")).text, long);
});
