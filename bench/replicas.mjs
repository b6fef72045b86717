// node bench/replicas.mjs [SECONDS for each row]
// Requests per second and latency for 200 callers that each keep one request open, through nginx and two
// replicas on Redis. Everything shares this machine, so the rows without weir show what the rest can do.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { freePort, startNginx, startRedis } from "./support/daemons.mjs";
import { envelopeOf, environment, median, rounded, scratch, timed, weir } from "./support/harness.mjs";

const seconds = Number(process.argv[2] ?? 10);
const tokens = Array.from({ length: 200 }, (_, i) => `token-of-caller-${i}`);
const revision = "2026-07-28";
const agent = new Agent({ keepAlive: true });

/** Gives what it prints first. @type {(program: string, args: string[], output: "stdout" | "stderr") => Promise<{ kill: () => void, said: string }>} */
async function start(program, args, output) {
  const child = spawn(program, args, { env: environment() });
  const kill = () => child.kill("SIGKILL");
  process.on("exit", kill);
  return { kill, said: String(await once(child[output], "data")).trim() };
}

const upstream = await start(
  process.execPath,
  [fileURLToPath(new URL("support/remote-server.mjs", import.meta.url))],
  "stdout",
);
const direct = new URL(`http://127.0.0.1:${upstream.said}/mcp`);
const redisPort = await freePort();
await startRedis(scratch(), redisPort);
const settings = join(scratch(), "weir.toml");
writeFileSync(settings, `[serve.tokens]\n${tokens.map((token, i) => `c${i} = "${token}"\n`).join("")}`);
const flags = ["--config", settings, "--store", `redis://127.0.0.1:${redisPort}`, "--url", direct.href];
const replicas = await Promise.all(
  [0, 1].map(() => start(weir, ["serve", "--listen", "127.0.0.1:0", ...flags], "stderr")),
);
const balanced = await startNginx(
  scratch(),
  replicas.map(({ said }) => new URL(said.slice(said.indexOf("http:")))),
);

/** Nothing if the replica died under it. @type {(url: URL, caller: number, name: string, args: object) => Promise<string | undefined>} */
async function call(url, caller, name, args) {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": revision,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const headers = {
    authorization: `Bearer ${tokens[caller]}`,
    "content-type": "application/json",
    "mcp-protocol-version": revision,
    "mcp-method": "tools/call",
    "mcp-name": name,
  };
  const body = JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name, arguments: args, _meta },
  });
  const [response] = await once(request(url, { method: "POST", agent, headers }).end(body), "response");
  const reply = await text(response);
  if (response.statusCode === 502) return undefined;
  const { result } = JSON.parse(reply);
  if (!result || result.isError) throw new Error(reply);
  return result.content[0].text;
}

/** @param {(caller: number) => Promise<string | undefined>} work */
async function measure(work) {
  await Promise.all(tokens.map((_, caller) => work(caller)));
  /** @type {number[]} */
  const times = [];
  let failed = 0;
  const end = performance.now() + seconds * 1000;
  const load = tokens.map(async (_, caller) => {
    while (performance.now() < end) {
      const { ms, value } = await timed(() => work(caller));
      if (value) times.push(ms);
      else failed += 1;
    }
  });
  const { ms } = await timed(() => Promise.all(load));
  const p99 = times.sort((a, b) => a - b)[Math.floor(times.length * 0.99)];
  return {
    "requests/s": rounded((1000 * times.length) / ms),
    "median, ms": rounded(median(times)),
    "p99, ms": rounded(p99),
    failed,
  };
}

const small = { shape: "tiny records", bytes: 100 };
const large = { shape: "wide records", bytes: 432_000 };
/** @type {Record<string, object>} */
const table = {};
for (const [name, args] of Object.entries({ "small call": small, "432 KB result": large })) {
  table[`${name}, without weir`] = await measure((caller) => call(direct, caller, "get", args));
  table[name] = await measure((caller) => call(balanced, caller, "get", args));
}
const cursors = await Promise.all(
  tokens.map(async (_, caller) => envelopeOf((await call(balanced, caller, "get", large)) ?? "").cursor),
);
const nextPage = (/** @type {number} */ caller) =>
  call(balanced, caller, "read_result", { cursor: cursors[caller] });
table["next page"] = await measure(nextPage);
setTimeout(replicas[0].kill, seconds * 500);
table["next page, a replica killed halfway"] = await measure(nextPage);
console.table(table);
process.exit();
