// The example server, built against the installed library and driven by the official client.
import assert from "node:assert/strict";
import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { pageOf, readFull, readPages, scratch } from "../e2e/support/weir.mjs";
import { install, run } from "./installed.mjs";

// Moved, so that a path written into the package would fail.
const prefix = join(scratch(), "moved here");
renameSync(install("library"), prefix);

test("the installed headers need no others of weir's", () => {
  const headers = readdirSync(join(prefix, "include"), { recursive: true }).filter((name) =>
    name.endsWith(".hpp"),
  );
  assert.ok(headers.includes("weir/results/shaper.hpp"));
  run("g++", ["-std=c++20", "-M", "-I.", ...headers], { cwd: join(prefix, "include") });
});

for (const compiler of ["clang++-19", "g++"]) {
  test(`a server built with ${compiler} pages by tokens`, async (t) => {
    const folder = scratch();
    const example = join(prefix, "share/doc/libweir-dev/examples/paging-server");
    const settings = [`-DCMAKE_PREFIX_PATH=${prefix}`, `-DCMAKE_CXX_COMPILER=${compiler}`];
    run("cmake", ["-S", example, "-B", folder, "-G", "Ninja", ...settings]);
    run("cmake", ["--build", folder]);

    const client = new Client({ name: "test", version: "1" });
    t.after(() => client.close());
    await client.connect(new StdioClientTransport({ command: join(folder, "paging_server") }));
    const call = (name, args) => client.callTool({ name, arguments: args });
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name }) => name),
      ["list_orders", "read_result"],
    );

    const first = pageOf(await call("list_orders"));
    const { result, cursor } = first.envelope;
    const pages = [first, ...(await readPages(call, { cursor }))];
    for (const { text } of pages) assert.ok(countTokens(text) <= 2000);
    const ids = pages.flatMap((page) => page.lines().slice(1)).map(([id]) => id);
    assert.deepEqual(
      ids,
      Array.from({ length: 5000 }, (_, index) => index + 1),
    );
    assert.equal(JSON.parse(await readFull(call, result))[4999].customer.name, "Customer 30");

    const sql = "select count(*) from t where status = 'refunded'";
    assert.deepEqual(pageOf(await call("read_result", { result, sql })).lines()[1], [500]);
  });
}
