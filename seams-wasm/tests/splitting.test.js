import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Chunker, split, Splitter } from "../pkg/node.js";
import { ROOT, SEAMS } from "./support.js";

const PIECES = [
  ...["Mr", "The", "she", "said", "e.g", "12", "café", "雨", "😀", "Name", "word ".repeat(30), "\uFEFF"],
  ...[" ", " ", " ", "\n", "\r\n", "\n\n", ". ", ".", "! ", "?", ",", ": ", "…", "—", "- ", ...`"'“”‘’()[]«»*`],
];

/** Seeded texts of pieces that matter to the specs. */
function* texts(count, pieces = PIECES) {
  let seed = 7;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  while (count-- > 0) yield Array.from({ length: below(120) }, () => pieces[below(pieces.length)]).join("");
}

function pushed(stream, text, size) {
  const found = [];
  for (let at = 0; at < text.length; at += size) found.push(...stream.push(text.slice(at, at + size)));
  return [...found, ...stream.finish()];
}

test("each case gives its sentences, in every language", () => {
  const folder = join(ROOT, "../tests/cases/languages");
  const paths = [...readdirSync(folder).map((name) => join(folder, name)), join(folder, "../reported.jsonl")];
  const cases = paths.flatMap((path) => readFileSync(path, "utf8").trim().split("\n").map(JSON.parse));
  assert.ok(cases.length > 300);
  for (const { text, language = "english", sentences, fine } of cases) {
    if (sentences) assert.deepEqual(new Splitter(language).split(text), sentences);
    if (fine) assert.deepEqual(new Splitter(`${language}-fine`).split(text), fine);
  }
});

test("after finish a new text starts, and offsets go on", () => {
  const [first, second] = ['He said, "Gö 👍 ', "We left. It rained."];
  for (const stream of [new Splitter().stream(), new Chunker(15).stream()]) {
    pushed(stream, first, 3);
    const found = pushed(stream, second, 3).map(({ text, start }) => [text, start - first.length]);
    assert.deepEqual(found, [["We left.", 0], ["It rained.", 9]]);
  }
});

test("the vector search gives what the interpreter does", () => {
  const text = [...texts(60)].join("");
  const inBytes = ({ start, end }) => [start, end].map((at) => Buffer.byteLength(text.slice(0, at)));
  for (const spec of ["english", "english-fine", "russian", "japanese"]) {
    const flags = ["explain", "--spec", spec, "--format", "json", "-"];
    const oracle = JSON.parse(execFileSync(SEAMS, flags, { input: text, maxBuffer: 1 << 28 })).sentences;
    const wanted = oracle.map((it) => [it, ...it.dialog].map(({ start, end }) => [start, end]));
    assert.ok(wanted.length > 100);
    assert.deepEqual(new Splitter(spec).sentences(text).map((it) => [it, ...it.dialog].map(inBytes)), wanted);
  }
});

test("lone surrogates come back as they went in, and shift nothing", () => {
  assert.deepEqual(split("Go \ud83d. We \ude00 ran 😀. Stop."), ["Go \ud83d.", "We \ude00 ran 😀.", "Stop."]);
  const [, second] = new Splitter().sentences("😀\udc00 Go. “Run,” I said.");
  assert.deepEqual(second.dialog, [{ start: 8, end: 14, pair: "curly-double", role: "speech", continues: false }]);
});

test("any way of pushing gives the sentences and chunks of the whole text", () => {
  const [splitter, chunker] = [new Splitter(), new Chunker(40, { overlap: 10 })];
  const [sentences, chunks] = [splitter.stream(), chunker.stream()];
  let before = 0;
  const isOffset = (key) => key === "start" || key === "end";
  const moved = (found) => JSON.parse(JSON.stringify(found), (key, value) => (isOffset(key) ? before + value : value));
  for (const text of texts(100, [...PIECES, "\ud83d", "\ude00"])) {
    for (const size of [1, 7]) {
      assert.deepEqual(pushed(sentences, text, size), moved(splitter.sentences(text)));
      assert.deepEqual(pushed(chunks, text, size), moved(chunker.chunks(text)));
      before += text.length;
    }
  }
});

test("a live chunker shows what waits, and gives it up", () => {
  const live = new Chunker(100, { eager: true }).stream();
  assert.deepEqual(live.push("It rained. We ran 😀 to").map((it) => it.text), ["It rained."]);
  assert.equal(live.pending, "We ran 😀 to");
  assert.deepEqual(live.flush().map((it) => [it.text, it.start]), [["We ran 😀 to", 11]]);
  assert.equal(live.pending, "");
});

test("a pause gives up what waits, but for a number that may be unfinished", () => {
  const live = new Chunker(100, { eager: true }).stream();
  live.push("😀 It costs $1,2");
  assert.deepEqual(live.pause().map((it) => it.text), ["😀 It costs"]);
  assert.equal(live.pending, "$1,2");
  live.push("49.99 in all ");
  assert.deepEqual(live.pause().map((it) => [it.text, it.start]), [["$1,249.99 in all", 12]]);
});

test("a pause after every character cuts no word or number, and each chunk has its plain text", () => {
  const [live, text] = [new Chunker(100, { eager: true }).stream(), "The café's bill was $1,249.99 at 10:30 on Friday"];
  const chunks = [...[...text].flatMap((char) => [...live.push(char), ...live.pause()]), ...live.finish()];
  assert.deepEqual(chunks.map(({ plain }) => plain), text.split(" "));
});

test("a chunk's plain text is the command line's, without a page's number", () => {
  const input = "Go home. It rained 😀 and we\n\n12\n\n\fwent home. So did they, in the end.";
  const printed = execFileSync(SEAMS, ["chunk", "--max", "40", "--format", "jsonl"], { input, encoding: "utf8" });
  const wanted = printed.trim().split("\n").map(JSON.parse).map(({ text, plain }) => [text, plain]);
  assert.ok(wanted.some(([text, plain]) => text.includes("12") && !plain.includes("12")));
  const chunker = new Chunker(40);
  for (const chunks of [chunker.chunks(input), pushed(chunker.stream(), input, 5)]) {
    assert.deepEqual(chunks.map(({ text, plain }) => [text, plain]), wanted);
  }
});

test("a size function is obeyed, and what it throws comes back", () => {
  assert.deepEqual(new Chunker(30, { size: (text) => 3 * text.length }).split("Go home. Run far."), ["Go home.", "Run far."]);
  const fault = new Error("no");
  const chunker = new Chunker(9, { size: (text) => (text.includes("!") ? assert.fail(fault) : 1) });
  assert.throws(() => chunker.split("Go!"), fault);
  assert.deepEqual(chunker.split("Go."), ["Go."]);
});

test("options and specs of one's own take effect", () => {
  assert.deepEqual(new Splitter("en", { paragraphs: "line" }).split("One\ntwo"), ["One", "two"]);
  const toml = `format = 2\nextends = "english"\nadd.words.title = "Zq"`;
  assert.deepEqual(new Splitter({ toml }).split("Ask Zq. Hale. Go."), ["Ask Zq. Hale.", "Go."]);
  const chunks = new Chunker(18, { splitter: new Splitter({ toml }) }).chunks("“Ask Zq. Hale. He knows.”");
  assert.deepEqual(chunks.map(({ text }) => text), ["“Ask Zq. Hale.", "He knows.”"]);
  assert.deepEqual(new Splitter("prose").split("It rained. We left."), ["It rained.", "We left."]);
});

test("a locale names its language", () => {
  const text = "„Am 3. Mai. Ja.“";
  for (const locale of ["de-AT", "de_DE.UTF-8", "DE"]) assert.deepEqual(new Splitter(locale).split(text), [text]);
  assert.deepEqual(new Splitter("de-CH-fine").split(text), ["„Am 3. Mai.", "Ja.“"]);
});

test("bad arguments are named", () => {
  assert.throws(() => split(null), /must be a string/);
  assert.throws(() => new Splitter("klingon"), /no spec "klingon"; there are english, /);
  assert.throws(() => new Splitter({ toml: "format = 2\nextends = 'classic'\nremove.rules = 'stop'" }), /error\[gap\]/);
  assert.throws(() => new Chunker(-1), /maxSize/);
  assert.throws(() => new Chunker(5, { size: "lines" }), /size must be/);
  assert.throws(() => new Chunker(1).split("e\u0301"), /grapheme/);
});
