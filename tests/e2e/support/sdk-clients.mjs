// The official clients behind one interface: `open(t, target, { capabilities, answers })` gives `{ client, call }`.
// `target` is the arguments of `weir run`, or the URL of a `weir serve`. `answers` handles requests by method.
import * as v2 from "@modelcontextprotocol/client";
import * as v2Stdio from "@modelcontextprotocol/client/stdio";
import * as v1 from "@modelcontextprotocol/sdk/client/index.js";
import * as v1Stdio from "@modelcontextprotocol/sdk/client/stdio.js";
import * as v1Http from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import * as v1Types from "@modelcontextprotocol/sdk/types.js";
import { environment, weir } from "./weir.mjs";

const info = { name: "sdk-test", version: "1" };
const v1Schemas = {
  "roots/list": v1Types.ListRootsRequestSchema,
  "sampling/createMessage": v1Types.CreateMessageRequestSchema,
  "elicitation/create": v1Types.ElicitRequestSchema,
};

async function connect(t, client, stdio, http, target) {
  t.after(() => client.close());
  await client.connect(
    target instanceof URL
      ? new http.StreamableHTTPClientTransport(target)
      : new stdio.StdioClientTransport({
          command: weir,
          args: ["run", ...target],
          env: environment(),
          stderr: "ignore",
        }),
  );
}

async function openV1(t, target, { capabilities = {}, answers = {} } = {}) {
  const client = new v1.Client(info, { capabilities });
  for (const [method, answer] of Object.entries(answers)) client.setRequestHandler(v1Schemas[method], answer);
  await connect(t, client, v1Stdio, v1Http, target);
  return {
    client,
    call: (name, args = {}, options) => client.callTool({ name, arguments: args }, undefined, options),
  };
}

const openV2 = (mode) =>
  async function open(t, target, { capabilities = {}, answers = {} } = {}) {
    const client = new v2.Client(info, { capabilities, versionNegotiation: { mode } });
    for (const [method, answer] of Object.entries(answers)) client.setRequestHandler(method, answer);
    await connect(t, client, v2Stdio, v2, target);
    return {
      client,
      call: (name, args = {}, options) => client.callTool({ name, arguments: args }, options),
    };
  };

export const sdkClients = {
  "SDK v1": openV1,
  "SDK v2, legacy": openV2("legacy"),
  "SDK v2, modern": openV2({ pin: "2026-07-28" }),
};
