// Asking a result instead of reading it.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { test } from "node:test";
import { asResult, range, serve, tickets, tokensOf } from "./support/results.mjs";
import { pageOf, runWeir, scratch, scratchFile, textOf } from "./support/weir.mjs";

test("SQL reaches omitted and nested fields, and a wrong column gets the right one", async (t) => {
  const weir = await serve(t, { texts: { tickets: tickets(200) } });
  const { result } = (await weir.page("tickets")).envelope;
  const answer = (sql) => weir.rows({ result, sql });
  assert.deepEqual(await answer("select count(*) from t where user.login = 'potter1'"), [[50]]);
  assert.deepEqual(await answer("select id from t where body like '%end 77'"), [[77]]);
  assert.deepEqual(await answer(`select count(*) from t where "labels[].name" = 'urgent'`), [[40]]);
  for (const [wrong, right] of Object.entries({ titel: "title", login: "user.login", author: "user" })) {
    const refusal = await weir.call("read_result", { result, sql: `select ${wrong} from t` });
    assert.equal(refusal.isError, true);
    assert.ok(textOf(refusal).includes(`nearest: ${right}`), textOf(refusal));
  }
});

test("a runaway query or a bad pattern gets a clear error while other calls go on", async (t) => {
  const weir = await serve(t, { texts: { tickets: tickets(2000), ping: "pong" } });
  const { result } = (await weir.page("tickets")).envelope;
  const endless = "with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n";
  const refusals = [
    [{ sql: endless }, /time limit/],
    [{ sql: "select count(*) from t a, t b, t c, t d" }, /time limit/],
    [{ sql: "select a.body || b.body from t a, t b order by 1" }, /(memory|time) limit/],
    [{ sql: "attach ':memory:' as other" }, /one read-only SELECT/],
    [{ sql: "select 1; select 2" }, /one read-only SELECT/],
    [{ grep: "(?<=a)(b" }, /bad grep pattern/],
  ];
  for (const [query, cause] of refusals) {
    const order = [];
    const noted = (name) => (reply) => order.push(name) && reply;
    const [refusal, other] = await Promise.all([
      weir.call("read_result", { result, ...query }).then(noted("query")),
      weir.call("ping").then(noted("ping")),
    ]);
    assert.equal(refusal.isError, true);
    assert.match(textOf(refusal), cause);
    assert.equal(textOf(other), "pong");
    if (query.sql === endless) assert.deepEqual(order, ["ping", "query"]);
  }
  assert.deepEqual(await weir.rows({ result, sql: "select count(*) from t" }), [[2000]]);
});

test("records give one answer in every form", async (t) => {
  const records = range(600, (n) => ({ id: n, code: `00${n % 7}`, name: `part ${n}`, grams: n * 3 }));
  const names = Object.keys(records[0]);
  const rows = records.map(Object.values);
  const delimited = (mark) => [names, ...rows].map((row) => row.join(mark));
  const json = JSON.stringify(records);
  const texts = {
    lines: records.map((record) => JSON.stringify(record)).join("\n"),
    csv: `\uFEFFParts in stock\r\n\r\n${delimited(";").join("\r\n")}\r\n;;;\r\n`,
    units: delimited(",").toSpliced(1, 0, ",,,g").join("\n"),
    tsv: delimited("\t").join("\n"),
    markdown: delimited(" | ").toSpliced(1, 0, "--|--|--|--").join("\n"),
    yaml: rows.map((row) => `- ${row.map((cell, i) => `${names[i]}: ${cell}`).join("\n  ")}\n`).join(""),
    columnsAndRows: { columns: names, rows },
    headerRow: { range: "A1:D601", values: [names, ...rows] },
    columnArrays: Object.fromEntries(names.map((name) => [name, records.map((record) => record[name])])),
    boxed: {
      fields: names.map((name) => ({ name })),
      rows: rows.map((row) => ({ f: row.map((v) => ({ v })) })),
    },
    keyed: Object.fromEntries(records.map((record) => [`P${record.id}`, record])),
    connection: { data: { parts: { edges: records.map((node) => ({ cursor: `c${node.id}`, node })) } } },
    string: JSON.stringify(json),
    fence: `Here they are:\n\`\`\`json\n${json}\n\`\`\``,
    sentence: `Found 600 parts: ${json}`,
  };
  const results = { blocks: { content: records.flatMap((record) => asResult(record).content) } };
  const weir = await serve(t, { texts, results, args: ["--budget", "2000"] });
  const sql = "select count(*), sum(grams), max(code), min(name) from t";
  for (const form of Object.keys({ ...texts, ...results })) {
    const { result } = (await weir.page(form)).envelope;
    assert.deepEqual(await weir.rows({ result, sql }), [[600, 540_900, "006", "part 1"]], form);
  }
});

test("the path of a match leads to it, wherever the list lies", async (t) => {
  const edges = tickets(200).map((node) => ({ node }));
  const weir = await serve(t, { texts: { bare: edges, wrapped: { data: { edges } } } });
  for (const [name, path] of [["bare"], ["wrapped"], ["wrapped", "data"]]) {
    const { result } = (await weir.page(name)).envelope;
    const [row] = await weir.rows({ result, path, grep: "^Kiln 150 " });
    assert.equal((await weir.read({ result, path: row.at(-2) })).body, "Kiln 150 is cold");
  }
});

test("an outline leads to a section, and a diff's to a file, in one call", async (t) => {
  const words = "Wedge the clay well before you throw it.\n".repeat(60);
  const patch = (n) =>
    `diff --git a/f${n} b/f${n}\n--- a/f${n}\n+++ b/f${n}\n@@ -0,0 +1,200 @@\n${"+fire();\n".repeat(200)}`;
  const texts = {
    markdown: range(30, (n) => `## Part ${n}\n\n${words}`).join(""),
    html: `<!doctype html>\n${range(30, (n) => `<h2>Part ${n}</h2>\n<p>${words}</p>\n`).join("")}`,
    diff: range(30, patch).join(""),
  };
  const weir = await serve(t, { texts });
  for (const [name, title] of Object.entries({ markdown: "Part 17", html: "Part 17", diff: "f17" })) {
    const { envelope, body } = await weir.page(name);
    const [lines] = body
      .split("\n")
      .find((line) => line.includes(title))
      .split(":");
    assert.ok(
      (await weir.read({ result: envelope.result, lines })).body.split("\n")[0].includes(title),
      name,
    );
  }
});

test("many like lines of output get a short first page", async (t) => {
  const metrics = range(3000, (n) => `kiln_heat{shelf="${n}"} ${n * 3}\n`).join("");
  const { text, body } = await (await serve(t, { texts: { metrics } })).page("metrics");
  assert.ok(tokensOf(text) <= 1100 && metrics.startsWith(body));
});

test("a log's first page shows a cause that lies far from its end", async (t) => {
  const steps = (count, verb) =>
    range(count, (n) => `2026-03-01T10:00:00Z \x1b[32m${verb}\x1b[0m layer ${n}`);
  const failure = ["OSError: the kiln is cold", "##[error]Process completed with exit code 1."];
  const log = [...steps(2000, "pulling"), ...failure, ...steps(700, "removing")].join("\n");
  const { text } = await (await serve(t, { texts: { log } })).page("log");
  assert.match(text, /^2001: OSError: the kiln is cold$/m);
  assert.match(text, /removing layer 700 \(×700/);
  assert.ok(!text.includes("\x1b") && tokensOf(text) < 300);
});

test("a log inside an object is shown, searched and sliced as a log", async (t) => {
  const log = range(3000, (n) => (n === 900 ? "OSError: the kiln is cold" : `INFO fired shelf ${n}`)).join(
    "\n",
  );
  const weir = await serve(t, { texts: { job: { id: 7, output: { log, code: 1 } } } });
  const { envelope, body } = await weir.page("job");
  assert.deepEqual([envelope.path, envelope.also], ["output.log", { id: 7, "output.code": 1 }]);
  assert.match(body, /^900: OSError/m);
  const { result } = envelope;
  assert.equal((await weir.read({ result, grep: "shelf 2\\d$" })).envelope.matches, "10 lines");
  assert.equal((await weir.read({ result, lines: "900" })).body, "OSError: the kiln is cold\n");
});

test("finding an element of a large snapshot, clicking it and seeing the change take few tokens", async (t) => {
  const snapshot = (clicks) =>
    range(2500, (n) =>
      [
        `- heading "Vase ${n}" [level=2] [ref=h${n}]`,
        `- button "Buy vase ${n}" [ref=b${n}] [cursor=pointer]`,
        `- paragraph [ref=p${n}]: ${n === 1234 ? clicks : 0} in the basket\n`,
      ].join("\n"),
    ).join("");
  const tools = ["give", "seen"].map((name) => ({ name, inputSchema: { type: "object" } }));
  const weir = await serve(t, { server: { tools } });
  const click = (clicks) => weir.page("give", { result: asResult(snapshot(clicks)) });

  let earlier = await click(0);
  assert.ok(snapshot(0).length > 300_000 && tokensOf(earlier.text) < 700);
  const found = await weir.read({ result: earlier.envelope.result, grep: "buy vase 1234" });
  assert.match(found.body, /ref=b1234/);
  for (const clicks of [1, 2, 3]) {
    const page = await click(clicks);
    const change = `+3702: - paragraph [ref=p1234]: ${clicks} in the basket`;
    assert.ok(page.body.includes(change) && tokensOf(found.text + page.text) < 350, page.text);
    const { result } = page.envelope;
    assert.equal((await weir.read({ result, since: earlier.envelope.result })).body, page.body);
    assert.match((await weir.read({ result, grep: "Buy vase 2499" })).body, /ref=b2499/);
    assert.match((await weir.read({ result })).envelope.shows, /^outline/);
    earlier = page;
  }
  assert.equal((await weir.json("seen")).seen.filter(({ params }) => params.name === "give").length, 4);

  // Another process serves another conversation, which has seen none of these.
  const other = await serve(t, { home: weir.home, command: weir.command });
  assert.match((await other.page("give", { result: asResult(snapshot(4)) })).envelope.shows, /^outline/);
});

test("weir shape answers the same questions, across runs", () => {
  const home = scratch();
  const shape = (...args) => runWeir(["shape", ...args], { home });
  const page = (...args) => pageOf(asResult(shape(...args).stdout));
  const file = (records) => scratchFile("tickets.json", JSON.stringify(records));
  const { result, cursor } = page(file(tickets(200))).envelope;
  assert.equal(page("--cursor", cursor).lines()[1][0], 11);
  assert.deepEqual(page("--result", result, "--sql", "select max(id) from t").lines()[1], [200]);
  assert.equal(page("--result", result, "--grep", "end 19$").lines()[1].at(-2), "[18].body");
  assert.equal(page(file(tickets(201)), "--since", result).lines()[0].added.id, 201);
  assert.equal(page(scratchFile("a.txt", "a\nb\nc\n"), "--lines", "-2").body, "b\nc\n");
  const wrong = shape("--result", result, "--fields", "titel");
  assert.deepEqual([wrong.status, wrong.stdout], [1, ""]);
  assert.match(wrong.stderr, /nearest: title/);
});

test("a pattern that matches nothing as written is read loosely, and a filter in a path hides nothing", async (t) => {
  const log = `${range(3000, (n) => `step ${n} went well`).join("\n")}\n##[error]Kiln is cold\n`;
  const weir = await serve(t, { texts: { log, tickets: tickets(200) } });
  const read = async (tool, query) =>
    weir.page("read_result", { result: (await weir.page(tool)).envelope.result, ...query });
  for (const grep of ["##[error]", "Kiln Is", "/kiln/i", "frozen\\|cold"]) {
    const { envelope, body } = await read("log", { grep });
    assert.equal(envelope.matches, "1 line", grep);
    assert.match(envelope.pattern, /nothing as written/);
    assert.match(body, /^3001: ##/m);
  }
  assert.equal((await read("log", { grep: "frozen\\|" })).envelope.matches, "none");
  assert.equal((await read("log", { grep: "cold" })).envelope.pattern, undefined);
  assert.equal((await read("tickets", { grep: '"state": "closed"' })).envelope.matches, "66 of 200 records");
  assert.equal(JSON.parse((await read("tickets", { path: "[state=closed].id" })).body).length, 66);
});

test("weir shape reads a file as it was saved, or says why not", () => {
  const shape = (input, ...args) => runWeir(["shape", "-", ...args], { input });
  const page = (...args) => pageOf(asResult(shape(...args).stdout));
  const old = "one\rtwo\rthree\r";
  assert.equal(page(old, "--lines", "2").body, "two\n");
  assert.match(page(old, "--grep", "^three$").body, /^3: three$/m);
  assert.deepEqual(page(old, "--sql", "select count(*) from t").lines()[1], [3]);
  assert.equal(page(old, "--full").body, old);

  const csv = "Tag;Betrag;Ort\n01.02.2024;1.234,50;Köln\n03.02.2024;7,5;Bonn\n";
  const totals = page(csv, "--sql", "select sum(Betrag), max(Tag) from t");
  assert.deepEqual(totals.lines()[1], [1242, "2024-02-03"]);
  assert.match(page("a;b\nx;1.234\ny;2.500\n", "--sql", "select sum(b) from t").envelope.notes, /thousands/);
  for (const [bytes, line] of [
    [Buffer.from(csv, "latin1"), 2],
    [Buffer.from(`\uFEFF${csv}`, "utf16le"), 1],
  ]) {
    const { status, stderr } = shape(bytes);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`line ${line} is not UTF-8`));
  }
  assert.match(shape(Buffer.from(csv, "utf16le").toString(), "--fields", "Ort").stderr, /this is text/);
});

test("a long error of one line is placed in bytes", async (t) => {
  const text = "the glaze ran, ".repeat(9000);
  const weir = await serve(t, { results: { fire: { ...asResult(text), isError: true } } });
  const { envelope } = pageOf(await weir.call("fire"));
  assert.equal(envelope.lines, undefined);
  assert.match(envelope.bytes, new RegExp(`^1-\\d+ and \\d+-${text.length} of ${text.length}$`));
});

test("an id that has expired names the call that made it", async (t) => {
  const noise = (seed) => range(20000, (n) => hash("sha256", `${seed} ${n}`, "base64")).join("\n");
  const options = { texts: { first: noise(1), second: noise(2) }, settings: "[store]\nmax_mb = 1\n" };
  const weir = await serve(t, options);
  const { result } = (await weir.page("first", { shelf: 7 })).envelope;
  await weir.page("second");
  const later = await serve(t, { ...options, home: weir.home, command: weir.command });
  const refusal = await later.call("read_result", { result, lines: "1" });
  assert.equal(refusal.isError, true);
  assert.match(textOf(refusal), /has expired.*first.*"shelf":7/);
});
