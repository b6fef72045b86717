// node bench/delay.mjs [PEER COMMAND…]
// The delay and memory that weir adds to everyday calls, beside a direct connection, a bare relay and a peer.
// The peer's command is given the server's as its last arguments.
import { setTimeout as sleep } from "node:timers/promises";
import {
  call,
  envelopeOf,
  median,
  megabytes,
  overHttp,
  overStdio,
  rounded,
  serve,
  server,
  timed,
  weir,
} from "./support/harness.mjs";
import { shapes } from "./support/shapes.mjs";

/** @typedef {import("./support/harness.mjs").Client} Client */

const peer = process.argv.slice(2);
/** @type {Record<string, () => Promise<Client>>} */
const routes = {
  direct: () => overStdio(server),
  "cat relay": () => overStdio(["sh", "-c", 'cat | "$@" | cat', "sh", ...server]),
  "weir run": () => overStdio([weir, "run", "--", ...server]),
  "weir serve": () => overHttp(["--", ...server]),
  ...(peer.length > 0 && { peer: () => overStdio([...peer, ...server]) }),
};
/** @type {Record<string, Record<string, number>>} */
const table = {};

/**
 * The routes take turns, so that noise falls on all alike. The first fifth of the rounds is for warming up.
 * @type {(row: string, rounds: number, sample: (route: string) => Promise<number>, among?: string[]) => Promise<void>}
 */
async function measure(row, rounds, sample, among = Object.keys(routes)) {
  const samples = among.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < rounds; round += 1) {
    for (const [i, route] of among.entries()) samples[i].push(await sample(route));
  }
  table[row] = Object.fromEntries(
    among.map((route, i) => [route, rounded(median(samples[i].slice(rounds / 5)))]),
  );
}

await measure("start to first reply, ms", 25, async (route) => {
  const { ms, value: client } = await timed(routes[route]);
  await client.close();
  return ms;
});

/** @type {Record<string, Client>} */
const clients = {};
for (const [route, open] of Object.entries(routes)) {
  clients[route] = await open();
  await clients[route].request("tools/list");
}
const gateways = Object.keys(routes).slice(2);
/** @type {(route: string, tool: string, args: object) => Promise<number>} */
const timeCall = async (route, tool, args) => (await timed(() => call(clients[route], tool, args))).ms;
// By then weir has counted the list for its statistics.
await sleep(2000);
await measure("idle, MB", 1, async (route) => megabytes(clients[route].pid, "VmRSS"), gateways);
await measure("idle and private, MB", 1, async (route) => megabytes(clients[route].pid, "RssAnon"), gateways);

serve("small", '{"saved":true,"revision":38}');
await measure("small call, ms", 5000, (route) => timeCall(route, "get", { name: "small" }));
for (const name of ["wide records", "CSV", "log", "source code"]) {
  serve(name, shapes[name].make(432_000));
  await measure(`432 KB of ${name}, ms`, 100, (route) => timeCall(route, "get", { name }));
}

/** @type {Record<string, any>} */
const pages = {};
for (const route of ["weir run", "weir serve"]) {
  pages[route] = envelopeOf(await call(clients[route], "get", { name: "wide records" }));
}
/** @type {Record<string, (page: any) => object>} */
const reads = {
  cursor: ({ cursor }) => ({ cursor }),
  sql: ({ result }) => ({ result, sql: `select state, count(*), ${Math.random()} from t group by 1` }),
  grep: ({ result }) => ({ result, grep: `proxy cache|${Math.random()}` }),
  path: ({ result }) => ({ result, path: "[7].body" }),
  full: ({ result }) => ({ result, full: true }),
};
for (const [kind, argumentsFor] of Object.entries(reads)) {
  const read = (/** @type {string} */ route) => timeCall(route, "read_result", argumentsFor(pages[route]));
  await measure(`read_result ${kind}, ms`, 100, read, Object.keys(pages));
}
await measure("peak, MB", 1, async (route) => megabytes(clients[route].pid, "VmHWM"), gateways);

await Promise.all(Object.values(clients).map((client) => client.close()));
console.table(table);
