// node bench/soak.mjs
// 100,000 mixed calls through one `weir run`, eight at a time. It fails if memory, descriptors or the store's
// files are larger in the last third than in the middle one by more than a tenth.
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  call,
  envelopeOf,
  megabytes,
  overStdio,
  rounded,
  scratch,
  serve,
  server,
  weir,
} from "./support/harness.mjs";
import { shapes } from "./support/shapes.mjs";

const [store, config] = [scratch(), join(scratch(), "weir.toml")];
writeFileSync(config, "[store]\nmax_mb = 32\n");
serve("small", "ok");
const names = Object.keys(shapes);
for (const [index, name] of names.entries()) serve(name, shapes[name].make(60_000 + index * 12_000));
const client = await overStdio([weir, "run", "--config", config, "--store", store, "--", ...server]);

/** Ten calls, of which one must fail. @param {number} round */
async function mix(round) {
  const name = names[round % names.length];
  const { result, cursor } = envelopeOf(await call(client, "get", { name }));
  await call(client, "read_result", { result, ...shapes[name].query });
  await call(client, "read_result", cursor ? { cursor } : { result, full: true });
  const refused = await call(client, "read_result", { result, sql: "select nothing_such from t" }).catch(
    () => null,
  );
  if (refused !== null) throw new Error("a wrong column was accepted");
  await client.request(round % 50 === 0 ? "tools/list" : "ping");
  for (let n = 0; n < 5; n += 1) await call(client, "get", { name: "small" });
}

/** @type {Record<string, number>[]} */
const samples = [];
for (let round = 0; round < 10_000; ) {
  await Promise.all(Array.from({ length: 8 }, () => mix(round++)));
  if (round % 1000 !== 0) continue;
  const bytes = readdirSync(store).reduce((sum, file) => sum + statSync(join(store, file)).size, 0);
  samples.push({
    calls: round * 10,
    "memory, MB": rounded(megabytes(client.pid, "VmRSS")),
    descriptors: readdirSync(`/proc/${client.pid}/fd`).length,
    "store, MB": rounded(bytes / 2 ** 20),
  });
}
await client.close();
console.table(samples);

/** @type {(figure: string, from: number, to: number) => number} */
const highest = (figure, from, to) => Math.max(...samples.slice(from, to).map((sample) => sample[figure]));
const growing = Object.keys(samples[0])
  .slice(1)
  .filter((figure) => highest(figure, 7, 10) > 1.1 * highest(figure, 3, 7));
console.log(growing.length === 0 ? "flat" : `growing: ${growing.join("; ")}`);
process.exitCode = growing.length;
