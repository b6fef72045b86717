// MCP servers over HTTP, inside the test's own process and on this machine alone.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import {
  localhostHostValidation,
  NodeStreamableHTTPServerTransport,
  toNodeHandler,
  toWebRequest,
} from "@modelcontextprotocol/node";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, isLegacyRequest } from "@modelcontextprotocol/server";
import { info, said, v1Server, v2Server } from "./sdk-servers.mjs";
import { scratch } from "./weir.mjs";

/** A certificate for `localhost` and `mcp.test`: its file, and the options of a server that uses it. */
export function selfSigned() {
  const folder = scratch();
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test".split(" ");
  const names = ["-addext", "subjectAltName=DNS:localhost,DNS:mcp.test"];
  execFileSync("openssl", [...request, ...names, "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { cert, pair: { key: readFileSync(key), cert: readFileSync(cert) } };
}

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

/** Gives each legacy session a server of its own. */
function withSessions(Transport, create) {
  const sessions = new Map();
  return async (request, response, body) => {
    let transport = sessions.get(request.headers["mcp-session-id"]);
    if (!transport) {
      transport = new Transport({
        sessionIdGenerator: () => crypto.randomUUID(),
        onsessioninitialized: (id) => sessions.set(id, transport),
      });
      await create().connect(transport);
    }
    return transport.handleRequest(request, response, body);
  };
}

export const sdkV1 = ({ waits } = {}) => withSessions(StreamableHTTPServerTransport, () => v1Server(waits));

/** With no session, and plain JSON replies. */
export const statelessSdkV1 = () => async (request, response) => {
  if (request.method !== "POST") return response.writeHead(405).end();
  const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
  await v1Server().connect(transport);
  return transport.handleRequest(request, response);
};

export const sdkV2 = ({ waits, ...options } = {}) =>
  toNodeHandler(createMcpHandler(() => v2Server(waits), options));

/** Both eras, where a legacy client can be asked questions. For a modern one, `create` gets the SDK's handler. */
export function sdkV2WithSessions(create) {
  const handler = createMcpHandler(() => create(handler), { legacy: "reject" });
  const [modern, legacy] = [toNodeHandler(handler), withSessions(NodeStreamableHTTPServerTransport, create)];
  const isLocal = localhostHostValidation();
  return async (request, response) => {
    if (!isLocal(request, response)) return;
    const body = request.method === "POST" ? await json(request) : undefined;
    const isLegacy = await isLegacyRequest(await toWebRequest(request, body), body);
    return (isLegacy ? legacy : modern)(request, response, body);
  };
}

/** A legacy server whose `sessions` a test can end. `onCall` may take over the response to a tool call. */
export function legacyMock(onCall = () => false) {
  const sessions = new Set();
  const calls = [];
  /** What a stream goes on with, by its last event id. */
  const rest = new Map();
  const requests = [];
  async function handle(request, response) {
    const session = request.headers["mcp-session-id"];
    const { id, method, params } = JSON.parse((await text(request)) || "{}");
    requests.push({ verb: request.method, url: request.url, headers: request.headers, method });
    const reply = (result, headers) =>
      response
        .writeHead(200, { "content-type": "application/json", ...headers })
        .end(JSON.stringify({ jsonrpc: "2.0", id, result }));
    if (method === "initialize") {
      const created = crypto.randomUUID();
      sessions.add(created);
      return reply(
        { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: info },
        { "mcp-session-id": created },
      );
    }
    if (!sessions.has(session)) return response.writeHead(session ? 404 : 400).end();
    if (request.method === "DELETE") sessions.delete(session);
    if (rest.has(request.headers["last-event-id"]))
      return response
        .writeHead(200, { "content-type": "text/event-stream" })
        .end(rest.get(request.headers["last-event-id"]));
    if (id === undefined) return response.writeHead(request.method === "GET" ? 405 : 202).end();
    if (method === "tools/list") return reply({ tools: [{ name: "save", inputSchema: { type: "object" } }] });
    calls.push(params.arguments);
    return (await onCall(params.arguments, response, id)) || reply(said("saved"));
  }
  return Object.assign(handle, { sessions, calls, requests, rest });
}
