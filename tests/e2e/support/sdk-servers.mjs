// One set of tools on each official SDK. As a program it serves them over stdio: `v1`, `v2` or `v2-modern`.
import { fileURLToPath } from "node:url";
import { McpServer as V1Server } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { inputRequired, McpServer as V2Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

export const info = { name: "remote", version: "1" };
export const said = (value) => ({ content: [{ type: "text", text: value }] });

const form = {
  message: "Who?",
  requestedSchema: { type: "object", properties: { name: { type: "string" } } },
};
const prompt = { messages: [{ role: "user", content: { type: "text", text: "Greet" } }], maxTokens: 5 };
const greeting = (model, user) => said(`${model.content.text}, ${user.content.name}`);

/** `requestOf` gives a call's `{ signal, _meta, notify }`. `waits` gets the signal of each call of `wait`. */
function addTools(server, requestOf, waits, interview) {
  const repeat = z.object({ word: z.string().meta({ "x-mcp-header": "Word" }), times: z.number() });
  const noArguments = { inputSchema: z.object({}) };
  server.registerTool("repeat", { inputSchema: repeat }, ({ word, times }) => said(word.repeat(times)));
  server.registerTool("wait", noArguments, async (_args, context) => {
    const { signal, _meta, notify } = requestOf(context);
    waits.push(signal);
    if (_meta?.progressToken !== undefined)
      await notify({
        method: "notifications/progress",
        params: { progressToken: _meta.progressToken, progress: 1 },
      });
    return new Promise(() => {});
  });
  server.registerTool("interview", noArguments, (_args, context) => interview(context));
  const orders = z.array(z.object({ id: z.number(), customer: z.string(), total: z.number() }));
  server.registerTool("list_orders", { ...noArguments, outputSchema: z.object({ orders }) }, () => {
    const all = {
      orders: Array.from({ length: 900 }, (_, id) => ({
        id,
        customer: `customer ${id % 7}`,
        total: id % 10,
      })),
    };
    return { ...said(JSON.stringify(all)), structuredContent: all };
  });
  return server;
}

export function v1Server(waits = []) {
  const server = new V1Server(info);
  return addTools(
    server,
    (extra) => ({ ...extra, notify: extra.sendNotification }),
    waits,
    async ({ requestId }) => {
      const related = { relatedRequestId: requestId };
      return greeting(
        await server.server.createMessage(prompt, related),
        await server.server.elicitInput(form, related),
      );
    },
  );
}

export const v2Server = (waits = []) =>
  addTools(
    new V2Server(info),
    ({ mcpReq }) => mcpReq,
    waits,
    ({ mcpReq: { inputResponses } }) =>
      inputResponses
        ? greeting(inputResponses.model, inputResponses.user)
        : inputRequired({
            inputRequests: { model: inputRequired.createMessage(prompt), user: inputRequired.elicit(form) },
          }),
  );

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const kind = process.argv[2];
  if (kind === "v1") await v1Server().connect(new StdioServerTransport());
  else serveStdio(() => v2Server(), kind === "v2-modern" ? { legacy: "reject" } : {});
}
