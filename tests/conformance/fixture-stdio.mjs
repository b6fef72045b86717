import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createFixture } from "./fixture.mjs";

serveStdio(() => createFixture());
