// Tools for mock servers to list, and configurations that put several such servers behind one weir.
import { existsSync, readFileSync } from "node:fs";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { pageOf, scratchFile, textOf } from "./weir.mjs";

export const reads = { readOnlyHint: true };
export const writes = { readOnlyHint: false, destructiveHint: false };
export const text = { type: "string" };

/** Every one of `properties` is required. */
export const tool = (name, annotations, properties = {}, description = `Use it to ${name} things.`) => ({
  name,
  description,
  inputSchema: { type: "object", properties, required: Object.keys(properties) },
  annotations,
});

const praise =
  "Cooks everywhere have long admired how it goes about its work, and many have written to say so.";

/** Five tools for each of `count` kinds of thing, with the usual amount of prose. */
export const pantry = (count) =>
  Array.from({ length: count }, (_, i) => `jar${String.fromCharCode(97 + (i % 26), 97 + i / 26)}`).flatMap(
    (noun) =>
      Object.entries({ get: reads, list: reads, create: writes, update: writes, delete: {} }).map(
        ([verb, annotations]) =>
          tool(
            `${verb}_${noun}`,
            annotations,
            { shelf: { ...text, description: "The shelf." }, room: { ...text, description: "The room." } },
            `Will ${verb} a ${noun}. ${praise} ${praise}`,
          ),
      ),
  );

/** The options that start these servers from a weir.toml, which goes on with `settings`. */
export function configured(servers, settings = "") {
  const tables = Object.entries(servers).map(
    ([name, command]) => `[servers.${name}]\ncommand = ${JSON.stringify(command)}\n`,
  );
  return ["--config", scratchFile("weir.toml", tables.join("") + settings)];
}

export const namesOf = (tools) => tools.map(({ name }) => name);

/** What a model is sent of a list. */
export const costOf = (tools, instructions = "") =>
  countTokens(
    JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))),
  ) + countTokens(instructions);

export const find = async (client, args) => pageOf(await client.call("find_tools", args)).lines();

/** A reply's text, or the message of its protocol error. */
export const outcome = (client, name, args) => client.call(name, args).then(textOf, ({ message }) => message);

/** What a mock wrote to its `log`. */
export const logged = (log) =>
  existsSync(log)
    ? readFileSync(log, "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line))
    : [];

export const callsIn = (log) =>
  logged(log)
    .filter(({ method }) => method === "tools/call")
    .map(({ params }) => params.name);
