// The official conformance suite in server mode: against the fixture alone, and then through weir serve.
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { sdkV2WithSessions, urlOf } from "../e2e/support/http-servers.mjs";
import { httpHost, serve } from "../e2e/support/serve.mjs";
import { createFixture } from "./fixture.mjs";
import { meetsRequirements } from "./suite.mjs";

const overHttp = (t) =>
  urlOf(
    t,
    sdkV2WithSessions((handler) => createFixture(handler?.notify)),
  );
const overStdio = [process.execPath, fileURLToPath(new URL("fixture-stdio.mjs", import.meta.url))];

async function throughWeir(t, revision, args) {
  const { url } = await serve(t, ["--transparent", ...args]);
  // Some checks allow less time than the fixture needs to start.
  await (await httpHost(t, url, { revision })).tools();
  return url.href;
}

const targets = {
  "the fixture alone": overHttp,
  "weir before the fixture over HTTP": async (t, revision) =>
    throughWeir(t, revision, ["--url", await overHttp(t)]),
  "weir before the fixture over stdio": (t, revision) => throughWeir(t, revision, ["--", ...overStdio]),
};

const requirements = {
  "2025-11-25": { scored: 30, unscored: ["json-schema-2020-12"] },
  "2026-07-28": {
    scored: 37,
    unscored: ["json-schema-2020-12", "http-header-validation", "http-custom-header-server-validation"],
  },
};

for (const [name, start] of Object.entries(targets)) {
  describe(name, () => {
    for (const [revision, expected] of Object.entries(requirements)) {
      test(`meets the server requirements of ${revision}`, async (t) => {
        await meetsRequirements(["server", "--url", await start(t, revision)], revision, expected);
      });
    }
  });
}
