// The server that the conformance suite expects, on the v2 SDK. The suite fixes every name here.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  acceptedContent,
  completable,
  createRequestStateCodec,
  fromJsonSchema,
  inputRequired,
  McpServer,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import { z } from "zod";

const states = createRequestStateCodec({ key: randomBytes(32) });

const text = (value) => ({ type: "text", text: value });
const said = (value) => ({ content: [text(value)] });
const base64 = (value) => Buffer.from(value).toString("base64");
const image = { type: "image", mimeType: "image/png", data: base64("a picture") };
const embedded = (uri) => ({
  type: "resource",
  resource: { uri, mimeType: "text/plain", text: "Embedded." },
});
const form = (properties, required) => ({ type: "object", properties, required });
const sample = (prompt) => ({ messages: [{ role: "user", content: text(prompt) }], maxTokens: 100 });

const askFor = (field, type = "string") =>
  inputRequired.elicit({ message: `Your ${field}?`, requestedSchema: form({ [field]: { type } }, [field]) });
const askModel = inputRequired.createMessage(sample("Name a city."));

/** A tool that asks until it has every answer, and then repeats them. */
const asking =
  (inputRequests, { withState = false } = {}) =>
  async ({ mcpReq }) => {
    const answered = Object.keys(inputRequests).every((key) => mcpReq.inputResponses?.[key]);
    if (answered && (!withState || mcpReq.requestState()))
      return said(`${withState ? "state-ok " : ""}${JSON.stringify(mcpReq.inputResponses)}`);
    return inputRequired({ inputRequests, requestState: withState ? await states.mint("asked") : undefined });
  };

async function inThreeSteps(step) {
  for (const done of [0, 50, 100]) {
    await step(done);
    await sleep(50);
  }
  return said("Done.");
}

const logging = ({ mcpReq }) => inThreeSteps((done) => mcpReq.log("info", `${done}% done`));

async function elicit({ mcpReq }, message, requestedSchema) {
  const answer = await mcpReq.send({ method: "elicitation/create", params: { message, requestedSchema } });
  return said(`Elicitation completed: action=${answer.action}, content=${JSON.stringify(answer.content)}`);
}

const options = ["option1", "option2", "option3"];
const titled = options.map((value) => ({ const: value, title: value.toUpperCase() }));

const toolsWithoutArguments = {
  test_simple_text: () => said("This is a simple text response for testing."),
  test_image_content: () => ({ content: [image] }),
  test_audio_content: () => ({
    content: [{ type: "audio", mimeType: "audio/wav", data: base64("a sound") }],
  }),
  test_embedded_resource: () => ({ content: [embedded("test://embedded-resource")] }),
  test_multiple_content_types: () => ({ content: [text("Mixed:"), image, embedded("test://mixed")] }),
  test_error_handling: () => ({ ...said("It failed."), isError: true }),
  test_tool_with_logging: logging,
  test_logging_tool: logging,
  test_tool_with_progress: ({ mcpReq }) =>
    inThreeSteps((progress) => {
      const params = { progressToken: mcpReq._meta?.progressToken, progress, total: 100 };
      return (
        params.progressToken !== undefined && mcpReq.notify({ method: "notifications/progress", params })
      );
    }),
  test_elicitation_sep1034_defaults: (context) =>
    elicit(
      context,
      "Check these.",
      form({
        name: { type: "string", default: "John Doe" },
        age: { type: "integer", default: 30 },
        score: { type: "number", default: 95.5 },
        status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
        verified: { type: "boolean", default: true },
      }),
    ),
  test_elicitation_sep1330_enums: (context) =>
    elicit(
      context,
      "Choose.",
      form({
        untitledSingle: { type: "string", enum: options },
        titledSingle: { type: "string", oneOf: titled },
        legacyEnum: { type: "string", enum: options, enumNames: titled.map(({ title }) => title) },
        untitledMulti: { type: "array", items: { type: "string", enum: options } },
        titledMulti: { type: "array", items: { anyOf: titled } },
      }),
    ),
  test_missing_capability: asking({ city: askModel }),
  test_streaming_elicitation: asking({ user_name: askFor("name") }),
  test_input_required_result_elicitation({ mcpReq }) {
    const name = acceptedContent(mcpReq.inputResponses, "user_name")?.name;
    return name ? said(`Hello, ${name}!`) : inputRequired({ inputRequests: { user_name: askFor("name") } });
  },
  test_input_required_result_sampling: asking({ capital_question: askModel }),
  test_input_required_result_list_roots: asking({ client_roots: inputRequired.listRoots() }),
  test_input_required_result_request_state: asking({ confirm: askFor("ok", "boolean") }, { withState: true }),
  test_input_required_result_tampered_state: asking(
    { confirm: askFor("ok", "boolean") },
    { withState: true },
  ),
  test_input_required_result_multiple_inputs: asking(
    { user_name: askFor("name"), greeting: askModel, client_roots: inputRequired.listRoots() },
    { withState: true },
  ),
  async test_input_required_result_multi_round({ mcpReq }) {
    const round = mcpReq.requestState() ?? 0;
    if (round === 2) return said("Both answered.");
    const inputRequests = { [`step${round + 1}`]: askFor(["name", "color"][round]) };
    return inputRequired({ inputRequests, requestState: await states.mint(round + 1) });
  },
  test_input_required_result_capabilities(context) {
    const declared = context.mcpReq.envelope["io.modelcontextprotocol/clientCapabilities"];
    const possible = Object.entries({ sampling: askModel, elicitation: askFor("name") });
    return asking(Object.fromEntries(possible.filter(([capability]) => declared[capability])))(context);
  },
};

const richSchema = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  $defs: { address: { $anchor: "addressDef", ...form({ city: { type: "string" } }) } },
  properties: {
    name: { type: "string" },
    address: { $ref: "#/$defs/address" },
    phone: { type: "string" },
    email: { type: "string" },
  },
  allOf: [{ anyOf: [{ required: ["phone"] }, { required: ["email"] }] }],
  if: { required: ["name"] },
  // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
  then: { required: ["phone"] },
  else: { required: ["email"] },
  additionalProperties: false,
};

function addTools(server, announce) {
  const add = (name, inputSchema, run) => server.registerTool(name, { description: name, inputSchema }, run);
  for (const [name, run] of Object.entries(toolsWithoutArguments)) add(name, undefined, run);
  add("test_sampling", z.object({ prompt: z.string() }), async ({ prompt }, { mcpReq }) =>
    said(`LLM response: ${(await mcpReq.requestSampling(sample(prompt))).content.text}`),
  );
  add("test_elicitation", z.object({ message: z.string() }), ({ message }, context) =>
    elicit(
      context,
      message,
      form({ username: { type: "string" }, email: { type: "string" } }, ["username", "email"]),
    ),
  );
  add(
    "test_custom_headers",
    z.object({ region: z.string().meta({ "x-mcp-header": "Region" }) }),
    ({ region }) => said(region),
  );
  add("json_schema_2020_12_tool", fromJsonSchema(richSchema), () => said("Valid."));
  for (const [name, change] of [
    ["tool", announce.toolsChanged],
    ["prompt", announce.promptsChanged],
  ]) {
    add(`test_trigger_${name}_change`, undefined, async () => {
      await change();
      return said("Announced.");
    });
  }
}

function addResources(server) {
  const add = (name, uri, read) =>
    server.registerResource(name, uri, { description: name }, ({ href }, variables) => ({
      contents: [{ uri: href, ...read(variables) }],
    }));
  add("text", "test://static-text", () => ({ mimeType: "text/plain", text: "Static text." }));
  add("binary", "test://static-binary", () => ({ mimeType: image.mimeType, blob: image.data }));
  add("watched", "test://watched-resource", () => ({ text: "Watched." }));
  add("data", new ResourceTemplate("test://template/{id}/data", { list: undefined }), ({ id }) => ({
    mimeType: "application/json",
    text: JSON.stringify({ id }),
  }));
  for (const method of ["resources/subscribe", "resources/unsubscribe"])
    server.server.setRequestHandler(method, () => ({}));
}

function addPrompts(server) {
  const add = (name, argsSchema, get) => server.registerPrompt(name, { description: name, argsSchema }, get);
  const saying = (...blocks) => ({ messages: blocks.map((content) => ({ role: "user", content })) });
  add("test_simple_prompt", undefined, () => saying(text("A simple prompt.")));
  add("test_prompt_with_image", undefined, () => saying(image, text("Describe it.")));
  add(
    "test_prompt_with_arguments",
    z.object({ arg1: completable(z.string(), (start) => [`${start}k`]), arg2: z.string() }),
    ({ arg1, arg2 }) => saying(text(`Prompt with arguments: arg1='${arg1}', arg2='${arg2}'`)),
  );
  add("test_prompt_with_embedded_resource", z.object({ resourceUri: z.string() }), ({ resourceUri }) =>
    saying(embedded(resourceUri), text("Read it.")),
  );
  add("test_input_required_result_prompt", undefined, ({ mcpReq }) => {
    const answer = acceptedContent(mcpReq.inputResponses, "user_context");
    return answer
      ? saying(text(answer.context))
      : inputRequired({ inputRequests: { user_context: askFor("context") } });
  });
}

/** `announce` reaches listeners where each request has a server of its own. */
export function createFixture(announce) {
  const server = new McpServer(
    { name: "fixture", version: "1" },
    {
      capabilities: { logging: {}, resources: { subscribe: true } },
      requestState: { verify: states.verify },
    },
  );
  addTools(
    server,
    announce ?? {
      toolsChanged: () => server.sendToolListChanged(),
      promptsChanged: () => server.sendPromptListChanged(),
    },
  );
  addResources(server);
  addPrompts(server);
  return server;
}
