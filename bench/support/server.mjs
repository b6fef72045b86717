// A stdio server with one tool, which returns a file of the folder that is its argument. Each file holds a
// whole result and is read once, so that the server's own time is as small as it can be.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** @type {Map<string, Buffer>} */
const results = new Map();
const tool = {
  name: "get",
  inputSchema: { type: "object", properties: { name: { type: "string" } } },
  annotations: { readOnlyHint: true },
};

/** @type {(method: string, params: any) => string | Buffer} */
function answer(method, params) {
  if (method === "tools/call") {
    const { name } = params.arguments;
    const result = results.get(name) ?? readFileSync(join(process.argv[2], name));
    results.set(name, result);
    return result;
  }
  const greeting = { capabilities: { tools: {} }, serverInfo: { name: "bench", version: "1" } };
  return JSON.stringify(method === "initialize" ? { ...params, ...greeting } : { tools: [tool] });
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  process.stdout.cork();
  for (const piece of [`{"jsonrpc":"2.0","id":${id},"result":`, answer(method, params), "}\n"]) {
    process.stdout.write(piece);
  }
  process.stdout.uncork();
});
