// Puts weir in front of the official filesystem server, and shows one large result before and after.
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "weir-demo-")));
process.on("exit", () => rmSync(folder, { recursive: true }));
const server = ["node", "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js", folder];

/** @type {(args: string[], input?: string) => string} */
const weir = (args, input) =>
  execFileSync("build/weir", args, {
    input,
    encoding: "utf8",
    stdio: "pipe",
    env: { PATH: process.env.PATH, HOME: folder },
  });

/** @type {(title: string, tool: string, args: object, flags?: string[]) => string} */
function show(title, tool, args, flags = []) {
  const text = weir(["call", ...flags, tool, JSON.stringify(args), "--", ...server]);
  const tokens = Number(weir(["count", "-"], text)).toLocaleString("en");
  console.log(
    `\n== ${title}: ${tokens} tokens\n\n${text.length > 5000 ? `${text.slice(0, 500)}\n…` : text.trimEnd()}`,
  );
  return text;
}

/** Made-up orders, as wordy as a web API's. @param {number} n */
function order(n) {
  const link = `https://api.example.com/orders/${n}`;
  const shop = ["north-store", "harbour-cafe", "hill-market", "corner-books", "lake-hotel"][n % 5];
  const part = ["kettle", "lamp", "shelf", "stool", "blanket", "radio", "teapot"][n % 7];
  return {
    id: n,
    url: link,
    title: `${1 + (n % 4)} x ${part}`,
    status: ["shipped", "packed", "shipped", "returned"][((n * n) % 7) >> 1],
    customer: { id: 70 + (n % 5), name: shop, url: `https://api.example.com/customers/${shop}` },
    total: 12 + ((n * 37) % 180),
    currency: "EUR",
    created_at: new Date(Date.UTC(2026, 0, 1, n * 5)).toISOString(),
    shipping: {
      carrier: ["post", "courier", "freight"][n % 3],
      tracking_url: `${link}/tracking`,
      insured: false,
    },
    links: Object.fromEntries(
      ["items", "invoice", "events", "refunds"].map((name) => [name, `${link}/${name}`]),
    ),
  };
}

const path = join(folder, "orders.json");
writeFileSync(
  path,
  JSON.stringify(
    Array.from({ length: 500 }, (_, i) => order(i + 1)),
    null,
    2,
  ),
);

show("A file of 500 orders, straight from the server", "read_text_file", { path }, ["--transparent"]);
const { result } = JSON.parse(show("The same call through weir", "read_text_file", { path }).split("\n")[0]);
const sql = 'select "shipping.carrier", count(*), sum(total) from t group by 1';
show(`Nothing was lost: read_result with ${sql}`, "read_result", { result, sql });
