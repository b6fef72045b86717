// A modern server over HTTP with one tool, which returns a text of the shape and size that it is asked for.
// It prints its port, and ends with its input.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { listenOnLoopback } from "./daemons.mjs";
import { shapes } from "./shapes.mjs";

const tools = [{ name: "get", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } }];
const listing = { supportedVersions: ["2026-07-28"], capabilities: { tools: {} }, tools };
/** @type {Record<string, string>} */
const results = {};

/** @param {{ shape: string, bytes: number }} asked */
function resultFor({ shape, bytes }) {
  const key = `${shape} ${bytes}`;
  results[key] ??= JSON.stringify({ content: [{ type: "text", text: shapes[shape].make(bytes) }] });
  return results[key];
}

const server = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
  const { id, method, params } = /** @type {any} */ (await json(request).catch(() => ({})));
  const result = method === "tools/call" ? resultFor(params.arguments) : JSON.stringify(listing);
  response
    .setHeader("content-type", "application/json")
    .end(`{"jsonrpc":"2.0","id":${id},"result":${result}}`);
});
console.log(await listenOnLoopback(server));
process.stdin.resume().on("end", () => process.exit());
