// Seeded texts of about a given size, in each shape that servers return.

/** @typedef {{ make: (bytes: number) => string, query: Record<string, string> }} Shape */

let state = 1;
/** @param {number} bound */
function below(bound) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
}

const vocabulary = (
  "the a of to when retry proxy cache build fails after timeout request server config token parser queue " +
  "worker deploy missing update remove support handle error index query schema release branch upload"
).split(" ");
/** @param {number} count */
const words = (count) => Array.from({ length: count }, () => vocabulary[below(vocabulary.length)]).join(" ");
/** @param {number} i */
const moment = (i) => new Date(1.7e12 + i * 61_000).toISOString();
const hash = () => Array.from({ length: 5 }, () => below(2 ** 32).toString(16)).join("");

/** @type {(bytes: number, item: (i: number) => string, separator?: string) => string} */
function fill(bytes, item, separator = "\n") {
  state = 1;
  const items = [];
  for (let size = 0; size < bytes; size += Buffer.byteLength(items[items.length - 1]) + separator.length) {
    items.push(item(items.length));
  }
  return items.join(separator);
}

/** @type {(kind: string, id: number, links: number) => object} */
const entity = (kind, id, links) => ({
  id,
  name: `${kind}-${id}`,
  ...Object.fromEntries(
    vocabulary.slice(-links).map((word) => [`${word}_url`, `https://api.example.com/${kind}s/${id}/${word}`]),
  ),
});

/** As wordy as a web API's: about 7 KB. @param {number} i */
const ticket = (i) => ({
  ...entity("ticket", i, 6),
  title: words(7),
  state: ["open", "closed", "draft"][below(3)],
  body: Array.from({ length: 8 }, () => words(14)).join("\n"),
  author: entity("user", below(500), 12),
  reviewers: [entity("user", below(500), 12), entity("user", below(500), 12)],
  source: { commit: hash(), project: entity("project", below(50), 28) },
  target: { commit: hash(), project: entity("project", 1, 28) },
  updated_at: moment(i),
});

/** @param {number} i */
const row = (i) => ({ id: i, state: ["open", "closed"][below(2)], size: below(9999) });

const byState = { sql: "select state, count(*) from t group by 1" };
const search = { grep: "proxy cache \\w+ timeout" };

/** @type {Record<string, Shape>} */
export const shapes = {
  "wide records": { make: (n) => `[${fill(n, (i) => JSON.stringify(ticket(i)), ",")}]`, query: byState },
  "tiny records": { make: (n) => `[${fill(n, (i) => JSON.stringify(row(i)), ",")}]`, query: byState },
  "10,000 distinct keys": {
    make: (n) => `[${fill(n, (i) => JSON.stringify({ ...row(i), [`field_${i % 10_000}`]: words(3) }), ",")}]`,
    query: byState,
  },
  "object keyed by id": {
    make: (n) => `{${fill(n, (i) => `"k${i}":${JSON.stringify({ ...row(i), title: words(5) })}`, ",")}}`,
    query: byState,
  },
  "JSON Lines": { make: (n) => fill(n, (i) => JSON.stringify({ ...row(i), at: moment(i) })), query: byState },
  CSV: {
    make: (n) => `id,state,size,title\n${fill(n, (i) => `${Object.values(row(i))},${words(6)}`)}`,
    query: byState,
  },
  YAML: {
    make: (n) => fill(n, (i) => `- id: ${i}\n  state: ${row(i).state}\n  title: ${words(8)}`),
    query: byState,
  },
  log: {
    make: (n) => fill(n, (i) => `${moment(i)} ${below(999) ? "INFO" : "ERROR"} ${words(9)}`),
    query: search,
  },
  Markdown: {
    make: (n) => fill(n, (i) => (i % 9 ? `${words(50)}.` : `## ${words(4)}`), "\n\n"),
    query: search,
  },
  "source code": {
    make: (n) => fill(n, (i) => `int step_${i}(int x) {\n\t// ${words(7)}\n\treturn x * ${below(99)};\n}\n`),
    query: search,
  },
  Chinese: {
    make: (n) =>
      fill(n, () => `${String.fromCharCode(...Array.from({ length: 40 }, () => 0x4e00 + below(2000)))}。`),
    query: { grep: "一丁" },
  },
  "one long line": { make: (n) => fill(n, () => words(100), " "), query: search },
  "one long word": {
    make: (n) => fill(n, () => words(100).replaceAll(" ", ""), ""),
    query: { grep: "proxycache" },
  },
};
