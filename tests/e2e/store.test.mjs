// `weir store`, on originals that `weir shape` keeps.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runWeir, scratch } from "./support/weir.mjs";

const large = Array.from({ length: 9000 }, (_, line) => `line ${line} of the text\n`).join("");

function newUser() {
  const home = scratch();
  const weir = (args, env) => runWeir(args, { home, env });
  const keep = (env) =>
    JSON.parse(runWeir(["shape", "-"], { home, env, input: large }).stdout.split("\n")[0]).result;
  const list = (args = [], variables = {}) =>
    JSON.parse(weir(["store", "--json", ...args], variables).stdout);
  return { home, weir, keep, list };
}

test("lists what is kept, last used first", () => {
  const { weir, keep, list } = newUser();
  const [first, second] = [keep(), keep()];
  const { results, stored_bytes } = list();
  assert.deepEqual(
    results.map(({ id, bytes }) => [id, bytes]),
    [
      [second, large.length],
      [first, large.length],
    ],
  );
  assert.equal(stored_bytes, results[0].stored_bytes + results[1].stored_bytes);
  assert.match(weir(["store"]).stdout, new RegExp(`^ID .*\n${second} .*\n${first} .*\n2 results in `));
});

test("clears the named results, or all", () => {
  const { weir, keep, list } = newUser();
  const [first, second] = [keep(), keep()];
  const refused = weir(["store", "clear", first, "nosuch"]);
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /no result nosuch is kept/);
  assert.match(weir(["store", "clear", first]).stdout, /^Cleared 1 result from /);
  assert.deepEqual(
    list().results.map(({ id }) => id),
    [second],
  );
  assert.equal(list(["clear"]).cleared, 1);
  assert.deepEqual(list().results, []);
});

test("takes the location from the flag, then the variable, then the file, and creates none", () => {
  const { home, keep, list } = newUser();
  mkdirSync(join(home, ".config/weir"), { recursive: true });
  writeFileSync(join(home, ".config/weir/weir.toml"), `[store]\nlocation = "${home}/file"\n`);
  const variables = { WEIR_STORE: join(home, "variable") };
  const id = keep(variables);
  assert.equal(list().location, join(home, "file"));
  assert.equal(list([], variables).results[0].id, id);
  assert.deepEqual(list(["--store", join(home, "flag")], variables).results, []);
  assert.equal(existsSync(join(home, "flag")), false);
});

test("refuses a bad URL without showing its password", () => {
  const { status, stderr } = newUser().weir(["store", "--store", "redis://:zinc-41@127.0.0.1:port"]);
  assert.equal(status, 2);
  assert.match(stderr, /neither a folder nor a URL/);
  assert.doesNotMatch(stderr, /zinc/);
});
