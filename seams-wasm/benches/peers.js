// Times the package beside its peers, on the .txt files of a folder. Each gives an array of strings.
// usage: npm install && node peers.js FOLDER

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import sbd from "sbd";
import { segment } from "sentencex";

import { split, Splitter } from "../pkg/node.js";

const ROUNDS = 5;
const folder = process.argv[2];
const books = readdirSync(folder).filter((name) => name.endsWith(".txt")).map((name) => readFileSync(join(folder, name), "utf8"));
const paragraphs = books.flatMap((book) => book.split(/\r?\n\r?\n/));
const megabytes = books.reduce((sum, book) => sum + Buffer.byteLength(book), 0) / 1e6;

const [segmenter, english] = [new Intl.Segmenter("en", { granularity: "sentence" }), new Splitter()];
const intl = (text) => Array.from(segmenter.segment(text), (it) => it.segment);

// A peer is timed on whole books and on paragraphs, and keeps its better figure.
// Intl.Segmenter and sbd take more than linear time on a whole book.
const entrants = [
  ["seams split", split, [books]],
  ["seams split, by paragraphs", split, [paragraphs]],
  ["seams sentences", (text) => english.sentences(text), [books]],
  ["sentencex", (text) => segment("en", text), [books, paragraphs]],
  ["Intl.Segmenter", intl, [paragraphs]],
  ["sbd", (text) => sbd.sentences(text), [paragraphs]],
];

const best = new Map();
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, work, inputs] of entrants) {
    for (const texts of inputs) {
      const start = performance.now();
      texts.forEach((text) => work(text));
      best.set(name, Math.max(best.get(name) ?? 0, (1000 * megabytes) / (performance.now() - start)));
    }
  }
}
const fastestPeer = Math.max(...[...best].filter(([name]) => !name.startsWith("seams")).map(([, speed]) => speed));
console.table([...best].map(([name, speed]) => ({ name, "MB/s": Math.round(speed), ratio: +(speed / fastestPeer).toFixed(2) })));
