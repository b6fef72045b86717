// node bench/large.mjs [SHAPE…]
// Results of 5 MB and 50 MB in each shape through `weir run`, in milliseconds: the first page, a query, the
// next page, and the slowest small call to another server meanwhile. Memory is the peak, over the result's size.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  call,
  envelopeOf,
  megabytes,
  overStdio,
  rounded,
  scratch,
  serve,
  server,
  timed,
  weir,
} from "./support/harness.mjs";
import { shapes } from "./support/shapes.mjs";

const config = join(scratch(), "servers.json");
const entry = { command: server[0], args: server.slice(1) };
writeFileSync(config, JSON.stringify({ mcpServers: { one: entry, other: entry } }));
serve("small", "ok");

/** @type {(shape: import("./support/shapes.mjs").Shape, size: number) => Promise<Record<string, number>>} */
async function measure({ make, query }, size) {
  serve("large", make(size * 2 ** 20));
  const client = await overStdio([weir, "run", "--config", config]);
  const small = () => timed(() => call(client, "other_get", { name: "small" }));
  await small();
  const idle = megabytes(client.pid, "VmRSS");
  let isDone = false;
  const slowest = (async () => {
    let longest = 0;
    for (; !isDone; await sleep(2)) longest = Math.max(longest, (await small()).ms);
    return longest;
  })();

  const first = await timed(() => call(client, "one_get", { name: "large" }));
  const { result, cursor } = envelopeOf(first.value);
  const answer = await timed(() => call(client, "read_result", { result, ...query }));
  const next = await timed(() => call(client, "read_result", cursor ? { cursor } : { result, full: true }));
  isDone = true;
  const figures = {
    "first page": first.ms,
    query: answer.ms,
    "next page": next.ms,
    "small call": await slowest,
    memory: (megabytes(client.pid, "VmHWM") - idle) / size,
  };
  await client.close();
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, rounded(value)]));
}

/** @type {Record<string, object>} */
const table = {};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(shapes)) {
  for (const size of [5, 50]) table[`${name}, ${size} MB`] = await measure(shapes[name], size);
}
console.table(table);
