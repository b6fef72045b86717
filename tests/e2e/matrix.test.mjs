// Every official client, over either transport, through weir with shaping on, to every kind of server.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { sdkV1, sdkV2, sdkV2WithSessions, urlOf } from "./support/http-servers.mjs";
import { sdkClients } from "./support/sdk-clients.mjs";
import { v2Server } from "./support/sdk-servers.mjs";
import { serve } from "./support/serve.mjs";
import { pageOf, readFull, script, textOf } from "./support/weir.mjs";

const overStdio = (kind) => () => ["--", ...script("sdk-servers.mjs", kind)];
const overHttp = (handler) => async (t) => ["--url", await urlOf(t, handler())];

const servers = {
  "a v1 server over stdio": overStdio("v1"),
  "a v2 server over stdio": overStdio("v2"),
  "a modern-only server over stdio": overStdio("v2-modern"),
  "a v1 server over HTTP": overHttp(sdkV1),
  "a v2 server over HTTP": overHttp(() => sdkV2WithSessions(() => v2Server())),
  "a modern-only server over HTTP": overHttp(() => sdkV2({ legacy: "reject" })),
};

const gateways = { stdio: (_t, args) => args, HTTP: async (t, args) => (await serve(t, args)).url };

const abilities = {
  capabilities: { sampling: {}, elicitation: { form: {} } },
  answers: {
    "sampling/createMessage": () => ({
      role: "assistant",
      model: "m",
      content: { type: "text", text: "Hello" },
    }),
    "elicitation/create": () => ({ action: "accept", content: { name: "Ada" } }),
  },
};

async function useEveryTool({ client, call }) {
  const names = (await client.listTools()).tools.map(({ name }) => name);
  assert.deepEqual(names.sort(), ["interview", "list_orders", "read_result", "repeat", "wait"]);
  assert.equal(textOf(await call("interview")), "Hello, Ada");

  const giveUp = new AbortController();
  const onprogress = () => giveUp.abort("seen enough");
  await assert.rejects(call("wait", {}, { onprogress, signal: giveUp.signal }), /seen enough/);

  assert.equal(textOf(await call("repeat", { word: " 茶\n", times: 2 })), " 茶\n 茶\n");
  const long = pageOf(await call("repeat", { word: "line of text\n", times: 5000 }));
  assert.equal(await readFull(call, long.envelope.result), "line of text\n".repeat(5000));

  const { result } = pageOf(await call("list_orders")).envelope;
  const answer = await call("read_result", { result, sql: "select count(*), sum(total) from t" });
  assert.deepEqual(pageOf(answer).lines().at(-1), [900, 4050]);
}

for (const [clientName, open] of Object.entries(sdkClients)) {
  for (const [transport, gateway] of Object.entries(gateways)) {
    describe(`${clientName} over ${transport}`, () => {
      for (const [serverName, server] of Object.entries(servers)) {
        test(serverName, async (t) =>
          useEveryTool(await open(t, await gateway(t, await server(t)), abilities)),
        );
      }
    });
  }
}
