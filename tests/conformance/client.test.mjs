// The official conformance suite in client mode, with weir between the host and the suite's servers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runSuite } from "./suite.mjs";

const driver = fileURLToPath(new URL("client-driver.mjs", import.meta.url));

for (const revision of ["2025-11-25", "2026-07-28"]) {
  test(`weir meets the client requirements of ${revision}`, async () => {
    const command = `"${process.execPath}" "${driver}"`;
    const { status, output } = await runSuite(["client", "--command", command, "--requirements", revision, "--timeout", "120000"]);
    assert.equal(status, 0, output);
  });
}
