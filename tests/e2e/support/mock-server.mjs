// A stdio server that does what a test tells it to, misbehaving included. Its argument is a file of options:
//   era: "legacy" (default) or "modern"     revision: the legacy revision to insist on
//   onProbe: "refuse" (default), "ignore" or "exit", for server/discover in the legacy era
//   tools, prompts, resources, templates: what it lists; a tool with no handler below echoes its call
//   results: canned results by tool name     instructions, capabilities: for its greeting
//   pageSize, repeatCursor: how it pages its tools     cacheScope: of its resources
//   wantsRoots: asks for roots as soon as it is initialised
//   log: a file that gets a line for its start and for each message
//   noisy, silent, stubborn (ignores SIGTERM and the end of its input), delay (ms before it starts)
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const options = JSON.parse(readFileSync(process.argv[2], "utf8"));
const isModern = options.era === "modern";
const seen = [];
const answers = new Map();
const listens = new Map();
let pictures = Promise.resolve();

const write = (line) => process.stdout.write(`${line}\n`);
const pipe = (bytes) => new Promise((done) => process.stdout.write(bytes, done));
const send = (message) => write(JSON.stringify({ jsonrpc: "2.0", ...message }));
const text = (value) => ({
  content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) }],
});
const failure = (code, message, data) => Object.assign(new Error(message), { code, data });
const never = () => new Promise(() => {});
const record = (line) => options.log && appendFileSync(options.log, `${line}\n`);

function ask(method, params) {
  const id = `ask-${answers.size}`;
  send({ id, method, params });
  return new Promise((done) => answers.set(id, done));
}

function announce(method, params = {}) {
  if (!isModern) send({ method, params });
  for (const id of listens.keys())
    send({ method, params: { ...params, _meta: { "io.modelcontextprotocol/subscriptionId": id } } });
}

const handlers = {
  /** The request's own bytes. */
  echo: (_args, _request, line) => text(line),
  save: (args) => text(args),
  /** Exactly this result, error, or file as text. */
  give: ({ result, error, file }) =>
    error ? Promise.reject(error) : (result ?? text(readFileSync(file, "utf8"))),
  /** These bytes as its reply, with ID for the id; a byte at a time with `drip`. */
  async raw({ line, drip, thenExit }, { id }) {
    const bytes = Buffer.from(line.replace("ID", id));
    for (let at = 0; at < bytes.length; at += drip ? 1 : bytes.length) {
      writeSync(1, bytes, at, drip ? 1 : bytes.length);
      await sleep(1);
    }
    return thenExit ? process.exit(0) : never();
  },
  seen: ({ environment }) => text(environment ? process.env : { pid: process.pid, seen }),
  /** A text of `times` times `piece`, which is not escaped; with `endless`, one that never ends. */
  async pour({ piece, times, endless, thenExit }, { id }) {
    await pipe(`{"jsonrpc":"2.0","id":${id},"result":{"content":[{"type":"text","text":"`);
    for (let left = times; endless || left > 0; left -= 65536) {
      await pipe(piece.repeat(endless ? 65536 : Math.min(left, 65536)));
    }
    await pipe('"}]}}\n');
    return thenExit ? process.exit(0) : never();
  },
  /** An image of this many bytes. Each is logged once it has been taken, and only then is the next written. */
  picture({ bytes }, { id }) {
    pictures = pictures.then(async () => {
      const content = [{ type: "image", mimeType: "image/png", data: "A".repeat(bytes) }];
      await pipe(`${JSON.stringify({ jsonrpc: "2.0", id, result: { content } })}\n`);
      record(JSON.stringify({ sent: id }));
    });
    return never();
  },
  /** Writes this line `times` times, or for ever. */
  async flood({ line, times }) {
    do await pipe(`${line}\n`.repeat(times ?? 1000));
    while (!times);
    return text("flooded");
  },
  wait: async ({ ms }) => text(await (ms === undefined ? never() : sleep(ms, "done"))),
  crash() {
    writeSync(2, "out of cheese\n");
    process.exit(3);
  },
  fork: () =>
    text({
      pid: process.pid,
      child: spawn("sh", ["-c", "trap '' TERM; sleep 600"], { stdio: "ignore" }).pid,
    }),
  /** Sends these notifications before its reply; those of progress get the request's token. */
  notify({ notifications, times = 1 }, { params }) {
    for (let round = 0; round < times; round += 1) {
      for (const { method, ...rest } of notifications) {
        if (method === "notifications/progress")
          send({ method, params: { ...rest, progressToken: params._meta?.progressToken } });
        else if (method === "notifications/message") send({ method, params: rest });
        else announce(method, rest);
      }
    }
    return text("sent");
  },
  /** Puts a question to the host, in its era's way, and returns the answer. */
  async ask({ method, params: question }, { params }) {
    if (!isModern) return text(await ask(method, question));
    if (params.requestState === "asked") return text(params.inputResponses.only);
    return {
      resultType: "input_required",
      requestState: "asked",
      inputRequests: { only: { method, params: question } },
    };
  },
  /** Wants a visit to a URL before it first runs. */
  visit() {
    if (seen.filter(({ params }) => params?.name === "visit").length > 1) return text("ran");
    const elicitations = [
      { mode: "url", elicitationId: "e1", url: "https://example.com/consent", message: "Allow?" },
    ];
    throw failure(-32042, "A visit is needed", { elicitations });
  },
  grow({ name, quietly }) {
    tools.push({ name, description: `Use it to ${name} things.`, inputSchema: { type: "object" } });
    if (!quietly) announce("notifications/tools/list_changed");
    return text("grown");
  },
  /** A paged list of 120 parts. */
  list_parts({ limit = 30, cursor = "0", bare }) {
    const [from, to] = [Number(cursor), Math.min(Number(cursor) + limit, 120)];
    const parts = Array.from({ length: to - from }, (_, i) => ({
      id: from + i + 1,
      name: `part ${from + i + 1}`,
      note: "spare ".repeat(40 + i),
    }));
    return text(bare ? parts : { parts, next_cursor: to < 120 ? String(to) : null });
  },
};

const schemas = { list_parts: { properties: { limit: { type: "integer" }, cursor: { type: "string" } } } };
const tools =
  options.tools ??
  Object.keys(handlers).map((name) => ({
    name,
    inputSchema: { type: "object", ...schemas[name] },
    annotations: { readOnlyHint: name !== "save" },
  }));

const greeting = {
  capabilities: options.capabilities ?? {
    tools: { listChanged: true },
    resources: { subscribe: true, listChanged: true },
    prompts: {},
    logging: {},
    completions: {},
  },
  instructions: options.instructions,
};
const serverInfo = { name: "mock", version: "1" };

const methods = {
  initialize({ params }) {
    if (isModern) throw failure(-32022, "Unsupported protocol version", { supported: ["2026-07-28"] });
    return { ...greeting, serverInfo, protocolVersion: options.revision ?? params.protocolVersion };
  },
  "server/discover"() {
    if (isModern)
      return {
        ...greeting,
        supportedVersions: ["2026-07-28"],
        _meta: { "io.modelcontextprotocol/serverInfo": serverInfo },
      };
    if (options.onProbe === "exit") process.exit(1);
    return options.onProbe === "ignore" ? never() : Promise.reject(failure(-32601, "Method not found"));
  },
  "tools/list"({ params }) {
    const from = options.repeatCursor ? 0 : Number(params?.cursor ?? 0);
    const to = from + (options.pageSize ?? tools.length);
    return { tools: tools.slice(from, to), nextCursor: to < tools.length ? String(to) : undefined };
  },
  "tools/call"(request, line) {
    const { name, arguments: args = {} } = request.params;
    return options.results?.[name] ?? handlers[name]?.(args, request, line) ?? text({ called: name, args });
  },
  "prompts/list": () => ({ prompts: options.prompts ?? [] }),
  "prompts/get": ({ params }) => ({
    messages: [
      {
        role: "user",
        content: text(options.results?.[params.name] ?? `${params.name} of ${options.label}`).content[0],
      },
    ],
  }),
  "resources/list": () => ({ resources: options.resources ?? [] }),
  "resources/templates/list": () => ({ resourceTemplates: options.templates ?? [] }),
  "resources/read"({ params: { uri } }) {
    if (uri.includes("missing")) throw failure(isModern ? -32602 : -32002, "Resource not found", { uri });
    return {
      contents: [{ uri, text: options.results?.[uri] ?? `${uri} of ${options.label}` }],
      cacheScope: options.cacheScope,
    };
  },
  "completion/complete": ({ params: { ref } }) => ({
    completion: { values: [`${ref.name ?? ref.uri} of ${options.label}`] },
  }),
  "subscriptions/listen"({ id, params }) {
    listens.set(id, params.notifications);
    const _meta = { "io.modelcontextprotocol/subscriptionId": id };
    const completed = (taskId) => ({ taskId, status: "completed", result: options.results.task, _meta });
    send({
      method: "notifications/subscriptions/acknowledged",
      params: { notifications: params.notifications, _meta },
    });
    for (const taskId of params.notifications.taskIds ?? [])
      send({ method: "notifications/tasks", params: completed(taskId) });
    return never();
  },
  /** A question outside any call that could carry it. */
  "acme/ask": ({ params }) => ask(params.method, params.params),
  "acme/fail": ({ params }) => Promise.reject(params.error),
  "tasks/result": () => options.results.task,
  "tasks/get": ({ params }) => ({ taskId: params.taskId, status: "completed", result: options.results.task }),
};

async function receive(line) {
  const message = JSON.parse(line);
  const { id, method, params } = message;
  record(line);
  seen.push({ id, method, params: params?.name ? { name: params.name } : { ...params, _meta: undefined } });
  if (method === "notifications/cancelled") listens.delete(params.requestId);
  if (method === "notifications/initialized" && options.wantsRoots) ask("roots/list", {});
  if (!method) answers.get(id)(message.result ?? message.error);
  if (!method || id === undefined || options.silent) return;
  try {
    if (isModern && method !== "initialize" && !params?._meta?.["io.modelcontextprotocol/protocolVersion"]) {
      throw failure(-32602, "The request has no protocol version");
    }
    const result = await (methods[method]?.(message, line) ?? { method, params });
    send({ id, result: isModern ? { resultType: "complete", ...result } : result });
  } catch ({ code, message: why, data }) {
    send({ id, error: { code, message: why, data } });
  }
}

record(JSON.stringify({ started: process.pid }));
if (options.noisy) {
  write("warming up");
  write('{"level":"info","id":1}');
  process.stderr.write("chatter\n".repeat(131072));
}
if (options.stubborn) {
  process.on("SIGTERM", () => {});
  setInterval(() => {}, 1000);
}
await sleep(options.delay ?? 0);
createInterface({ input: process.stdin })
  .on("line", receive)
  .on("close", () => options.stubborn || process.exit(0));
