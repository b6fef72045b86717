// The official conformance suite in client mode, with weir between the host and the suite's servers.
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { meetsRequirements } from "./suite.mjs";

const command = `"${process.execPath}" "${fileURLToPath(new URL("client-driver.mjs", import.meta.url))}"`;

for (const [revision, scored] of Object.entries({ "2025-11-25": 18, "2026-07-28": 32 })) {
  test(`weir meets the client requirements of ${revision}`, () =>
    meetsRequirements(["client", "--command", command, "--timeout", "120000"], revision, { scored }));
}
