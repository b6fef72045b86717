// MCP servers over HTTP, inside the test's own process and on this machine alone.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer as V1Server } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, McpServer as V2Server } from "@modelcontextprotocol/server";
import { z } from "zod";

/** Serves for the length of the test `t`, and gives the port. */
export async function listen(t, handler, server = createServer()) {
  server.on("request", handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  // Not closed, so that weir can still end its session: the hooks run in the order in which they were added.
  server.unref().on("connection", (socket) => socket.unref());
  t.signal.addEventListener("abort", () => server.close().closeAllConnections());
  return server.address().port;
}

export const urlOf = async (t, handler) => `http://127.0.0.1:${await listen(t, handler)}/mcp`;

const said = (value) => ({ content: [{ type: "text", text: value }] });

/** `waits` gets the signal of each call of `wait`, which never answers. */
function addTools(server, signalOf, waits) {
  const repeat = z.object({ word: z.string().meta({ "x-mcp-header": "Word" }), times: z.number() });
  server.registerTool("repeat", { inputSchema: repeat }, ({ word, times }) => said(word.repeat(times)));
  server.registerTool("wait", { inputSchema: z.object({}) }, (_args, context) => new Promise(() => waits.push(signalOf(context))));
  return server;
}

const info = { name: "remote", version: "1" };

/** With one session, or with none and plain JSON replies. */
export function sdkV1({ stateless = false, waits = [] } = {}) {
  let session;
  return async (request, response) => {
    if (stateless && request.method !== "POST") return response.writeHead(405).end();
    const options = stateless ? { enableJsonResponse: true } : { sessionIdGenerator: () => crypto.randomUUID() };
    if (stateless || !session) {
      session = new StreamableHTTPServerTransport(options);
      const transport = session;
      await addTools(new V1Server(info), (context) => context.signal, waits).connect(transport);
      return transport.handleRequest(request, response);
    }
    return session.handleRequest(request, response);
  };
}

export const sdkV2 = ({ waits = [], ...options } = {}) =>
  toNodeHandler(createMcpHandler(() => addTools(new V2Server(info), (context) => context.mcpReq.signal, waits), options));

/** A legacy server whose `sessions` a test can end. `onCall` may take over the response to a tool call. */
export function legacyMock(onCall = () => false) {
  const sessions = new Set();
  const calls = [];
  const requests = [];
  async function handle(request, response) {
    const session = request.headers["mcp-session-id"];
    const { id, method, params } = JSON.parse((await text(request)) || "{}");
    requests.push({ verb: request.method, url: request.url, headers: request.headers, method });
    const reply = (result, headers) =>
      response.writeHead(200, { "content-type": "application/json", ...headers }).end(JSON.stringify({ jsonrpc: "2.0", id, result }));
    if (method === "initialize") {
      const created = crypto.randomUUID();
      sessions.add(created);
      return reply({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: info }, { "mcp-session-id": created });
    }
    if (!sessions.has(session)) return response.writeHead(session ? 404 : 400).end();
    if (request.method === "DELETE") sessions.delete(session);
    if (id === undefined) return response.writeHead(request.method === "GET" ? 405 : 202).end();
    if (method === "tools/list") return reply({ tools: [{ name: "save", inputSchema: { type: "object" } }] });
    calls.push(params.arguments);
    return (await onCall(params.arguments, response)) || reply(said("saved"));
  }
  return Object.assign(handle, { sessions, calls, requests });
}
