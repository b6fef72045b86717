// `weir count` against an independent tokenizer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { runWeir } from "./support/weir.mjs";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const run = (file, input) => runWeir(["count", file], { input });
const expected = (text) => `${countTokens(text, { disallowedSpecial: new Set() })}\n`;

function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

// Blocks that Unicode has left alone lately, since Node's version of it varies. JavaScript's \s differs from
// the tokenizer's at U+0085 and U+FEFF, so those are left out too.
const blocks = [
  [0x00, 0x7f],
  [0x09, 0x0d],
  [0x20, 0x3f],
  [0x61, 0x7a],
  [0xa0, 0x24f],
  [0x300, 0x4ff],
  [0x620, 0x669],
  [0x900, 0x97f],
  [0xe01, 0xe3a],
  [0x2000, 0x206f],
  [0x3000, 0x30ff],
  [0x4e00, 0x5400],
  [0xac00, 0xb000],
  [0x1d400, 0x1d7ff],
  [0x1f300, 0x1f64f],
];

function randomUnicode(seed) {
  const below = seeded(seed);
  const stretch = () => {
    const [first, last] = blocks[below(blocks.length)];
    return String.fromCodePoint(
      ...Array.from({ length: 1 + below(8) }, () => first + below(last - first + 1)),
    );
  };
  return Array.from({ length: 3000 }, stretch).join("");
}

function randomWord(length) {
  const below = seeded(length);
  return String.fromCharCode(...Array.from({ length }, () => 0x61 + below(26)));
}

const lock = readFileSync(inProject("package-lock.json"), "utf8");
const texts = {
  nothing: "",
  "indented JSON": lock,
  "compact JSON": JSON.stringify(JSON.parse(lock)),
  code: readFileSync(inProject("src/weir/tokens/split.cpp"), "utf8").replaceAll("\n", "\r\n"),
  prose: "It's THEY'RE we'Ve I'm you'll he'd can't 'quoted' rock'n'roll <|endoftext|> 1234567.89\n".repeat(5),
  Chinese:
    "网关把每个结果都控制在预算之内，被省略的内容随时可以原样读回。查询第3页时，无需再次调用MCP服务器！\n繁體中文也一樣。",
  emoji: "👩‍👩‍👧‍👦 family, 🇯🇵🇧🇷 flags, 👍🏽👍🏿 tones, 1️⃣ keys ❤️‍🔥\n",
  "one long word": randomWord(9000),
  ...Object.fromEntries([1, 2, 3, 4, 5].map((seed) => [`random Unicode ${seed}`, randomUnicode(seed)])),
};

for (const [name, text] of Object.entries(texts)) {
  test(`counts ${name} exactly`, () => assert.equal(run("-", text).stdout, expected(text)));
}

test("counts a file", () => assert.equal(run(inProject("package-lock.json")).stdout, expected(lock)));

test("names a file that it cannot read", () => {
  const { status, stdout, stderr } = run("no-such-file");
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /no-such-file: No such file/);
});
