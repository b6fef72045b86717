// The suite imports `globSync`, which came with Node 22, for a command that these tests do not use. On an
// older Node this supplies the name, so that the suite loads unchanged.
import fs from "node:fs";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const withGlob = `data:text/javascript,
  export * from "node:fs";
  export { default } from "node:fs";
  export function globSync() { throw new Error("this command of the suite needs Node 22"); }`;

export function resolve(specifier, context, next) {
  const wanted = /^(node:)?fs$/.test(specifier) && context.parentURL.endsWith("/conformance/dist/index.js");
  return wanted ? { url: withGlob, shortCircuit: true } : next(specifier, context);
}

if (isMainThread && !fs.globSync) {
  register(import.meta.url);
}
