// The "client" that the conformance suite tests: a host that reaches the suite's server through weir. It knows
// no scenario. It uses whatever the server lists, and logs in when weir says to, as a user would.
import { connect, runWeir, scratch, script } from "../e2e/support/weir.mjs";

const url = process.argv.at(-1);
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
const home = scratch();
const cleanups = [];

function logIn() {
  const given = context.client_id ? ["--client-id", context.client_id] : [];
  const flags = ["--client-metadata-url", "https://conformance-test.local/client-metadata.json", ...given];
  const env = { BROWSER: script("browser.mjs").join(" "), WEIR_CLIENT_SECRET: context.client_secret };
  const { status, stderr } = runWeir(["login", url, ...flags], { home, env });
  if (status !== 0) throw new Error(stderr);
}

/** It has no limit of its own, so that the suite judges weir's. */
async function loggingIn(work) {
  for (;;) {
    const outcome = await work().catch((error) => error);
    const said = outcome instanceof Error ? outcome.message : JSON.stringify(outcome.content ?? "");
    if (!said.includes("weir login")) return outcome instanceof Error ? Promise.reject(outcome) : outcome;
    logIn();
  }
}

function fill({ properties = {}, required = [] }) {
  const samples = { string: "text", number: 2, integer: 2, boolean: true, object: {}, array: [] };
  const sampleOf = ([name, schema]) => [
    name,
    schema.default ?? (required.includes(name) ? samples[schema.type] : undefined),
  ];
  return Object.fromEntries(Object.entries(properties).map(sampleOf));
}

const answer = ({ params }) => ({ action: "accept", content: fill(params.requestedSchema) });

async function useEverything() {
  const options = {
    home,
    revision: process.env.MCP_CONFORMANCE_PROTOCOL_VERSION,
    capabilities: { elicitation: {}, roots: {}, sampling: {} },
  };
  const host = await loggingIn(() =>
    connect({ after: (cleanup) => cleanups.push(cleanup) }, ["--url", url], options),
  );
  const tools = (await loggingIn(host.tools)).filter(({ name }) => name !== "read_result");
  const calls =
    context.toolCalls ?? tools.map(({ name, inputSchema }) => ({ name, arguments: fill(inputSchema) }));
  for (const { name, arguments: args } of calls)
    await loggingIn(() => host.callAnswering(name, args, answer)).catch(console.error);

  const { resources, prompts } = host.greeting.capabilities;
  for (const { uri } of resources ? (await host.request("resources/list")).resources : [])
    await host.request("resources/read", { uri });
  for (const { name } of prompts ? (await host.request("prompts/list")).prompts : [])
    await host.request("prompts/get", { name });
}

try {
  await useEverything();
} finally {
  await Promise.all(cleanups.map((cleanup) => cleanup()));
}
