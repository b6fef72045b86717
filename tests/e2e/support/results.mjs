// weir in front of a mock that gives set results, and the data that tests of results share.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { connect, mock, pageOf, scratchFile } from "./weir.mjs";

export const tokensOf = (text) => countTokens(text, { disallowedSpecial: new Set() });
export const range = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
export const asResult = (value) => ({
  content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) }],
});

export const tickets = (count) =>
  range(count, (n) => ({
    id: n,
    title: `Kiln ${n} is cold`,
    state: n % 3 === 0 ? "closed" : "open",
    user: { login: `potter${n % 4}`, id: n % 4, avatar_url: `https://example.com/${n % 4}.png` },
    labels: [{ name: "clay" }, { name: n % 5 === 0 ? "urgent" : "later" }],
    body: `Report ${n}: ${"the glaze ran and the shelf cracked, ".repeat(12)}end ${n}`,
  }));

/**
 * Starts weir with a read-only tool for each of `texts` (a string, or a value as JSON) and of `results` (whole).
 * With neither, the mock has its own tools. `settings` is weir.toml; the other options are `connect`'s.
 */
export async function serve(t, options = {}) {
  const { texts = {}, results = {}, writes = [], settings, args = [], server = {}, ...rest } = options;
  const all = { ...results };
  for (const [name, text] of Object.entries(texts)) all[name] = asResult(text);
  const tools = [...new Set([...Object.keys(all), ...writes])].map((name) => ({
    name,
    inputSchema: { type: "object" },
    annotations: { readOnlyHint: !writes.includes(name) },
  }));
  const command = options.command ?? mock({ ...(tools.length > 0 && { tools, results: all }), ...server });
  const config = settings ? ["--config", scratchFile("weir.toml", settings)] : [];
  const client = await connect(t, [...config, ...args, "--", ...command], rest);
  const page = async (name, given) => pageOf(await client.call(name, given));
  const read = (given) => page("read_result", given);
  /** The rows of an answer, without its header. */
  const rows = async (given) => (await read(given)).lines().slice(1);
  return Object.assign(client, { command, page, read, rows });
}
