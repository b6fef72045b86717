// The official SDK clients, through weir, to the official servers.
import assert from "node:assert/strict";
import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { sdkClients } from "./support/sdk-clients.mjs";
import { official, pageOf, readFull, scratch, textOf, until } from "./support/weir.mjs";

for (const [name, open] of Object.entries(sdkClients)) {
  describe(name, () => {
    test("the filesystem server's 500 KB file comes as a page and reads back whole", async (t) => {
      const folder = realpathSync(scratch());
      const path = join(folder, "big.c");
      const source = Array.from(
        { length: 14000 },
        (_, i) => `\tif (!ok_${i})\r\n\t\treturn  -1; // 茶🍵\n`,
      ).join("");
      writeFileSync(path, source);
      const { client, call } = await open(t, ["--", ...official("filesystem", folder)]);
      // Having listed the tools, a client checks results against their output schemas.
      assert.ok((await client.listTools()).tools.some((tool) => tool.name === "read_result"));
      const result = await call("read_text_file", { path });
      assert.ok(Buffer.byteLength(JSON.stringify(result)) <= 7600);
      const page = pageOf(result);
      assert.ok(page.body.length > 1000 && source.startsWith(page.body));
      assert.equal(await readFull(call, page.envelope.result), source);

      await call("write_file", { path, content: "short" });
      assert.equal(readFileSync(path, "utf8"), "short");
      assert.deepEqual((await call("read_text_file", { path })).structuredContent, { content: "short" });
    });

    test("the filesystem server gets the host's roots before the first call", async (t) => {
      const folder = realpathSync(scratch());
      const answers = { "roots/list": () => ({ roots: [{ uri: pathToFileURL(folder).href }] }) };
      const { client, call } = await open(t, ["--", ...official("filesystem")], {
        capabilities: { roots: {} },
        answers,
      });
      await client.listTools();
      await until(async () => textOf(await call("list_allowed_directories")).includes(folder));
    });

    test("the everything server's features all work", async (t) => {
      const answers = {
        "sampling/createMessage": () => ({
          role: "assistant",
          model: "m",
          content: { type: "text", text: "sampled" },
        }),
        "elicitation/create": () => ({ action: "accept", content: { name: "Elicited" } }),
      };
      const capabilities = { sampling: {}, elicitation: { form: {} } };
      const { client, call } = await open(t, ["--", ...official("everything", "stdio")], {
        capabilities,
        answers,
      });
      await until(async () =>
        (await client.listTools()).tools.some((tool) => tool.name === "trigger-sampling-request"),
      );

      assert.equal(textOf(await call("echo", { message: "hi" })), "Echo: hi");
      assert.deepEqual(
        (await call("get-tiny-image")).content.map(({ type }) => type),
        ["text", "image", "text"],
      );
      assert.equal(
        typeof (await call("get-structured-content", { location: "Chicago" })).structuredContent.humidity,
        "number",
      );
      assert.match(textOf(await call("trigger-sampling-request", { prompt: "p" })), /sampled/);
      assert.match(textOf(await call("trigger-elicitation-request")), /Elicited/);

      const steps = [];
      await call(
        "trigger-long-running-operation",
        { duration: 0.6, steps: 3 },
        { onprogress: ({ progress }) => steps.push(progress) },
      );
      assert.deepEqual(steps.slice(0, 2), [1, 2]);

      const { resources } = await client.listResources();
      assert.equal((await client.readResource({ uri: resources[0].uri })).contents[0].uri, resources[0].uri);
      const prompt = await client.getPrompt({ name: "args-prompt", arguments: { city: "Oslo" } });
      assert.match(prompt.messages[0].content.text, /Oslo/);
      const argument = { name: "department", value: "Eng" };
      const { completion } = await client.complete({
        ref: { type: "ref/prompt", name: "completable-prompt" },
        argument,
      });
      assert.deepEqual(completion.values, ["Engineering"]);
    });
  });
}
