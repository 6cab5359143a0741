// The package as users get it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

import { install, launch, ROOT, serve } from "./support.js";

const folder = install();
const run = (name, source) => {
  writeFileSync(join(folder, name), source);
  return execFileSync("node", [name], { cwd: folder, encoding: "utf8" });
};

const PROGRAM = `
const english = split('"Stop! Go back," she said. We did.');
let refusal;
try { new Splitter("de"); } catch (error) { refusal = error.message; }
document.title = JSON.stringify(english);
window.german = async () => [refusal, (await Splitter.load("de")).split("Am 3. Mai kam er. Wir gingen.")];
window.own = async () => (await Splitter.load({ toml: "format = 2\\nextends = 'classic'\\nadd.words.title = 'Zq'" })).split("Zq. Hale");
window.chunks = async () => (await Chunker.load(9)).split("Go home. Run.");
`;

test("the manual's examples run in Node, and print what they say", () => {
  const examples = [...readFileSync(join(ROOT, "../docs/javascript.md"), "utf8").matchAll(/```js\n(.*?)```/gs)];
  assert.ok(examples.length >= 3);
  for (const [, example] of examples) {
    const wanted = [...example.matchAll(/^\/\/ > (.*)/gm)].map(([, line]) => `${line}\n`).join("");
    assert.equal(run("example.mjs", example), wanted);
  }
});

test("its types hold a program to the interface", () => {
  const check = (body) => {
    writeFileSync(join(folder, "typed.mts"), `import { Chunker, Splitter } from "seams-dfa";\n${body}`);
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.mts"];
    return execFileSync(join(ROOT, "node_modules/.bin/tsc"), flags, { cwd: folder, encoding: "utf8" });
  };
  check(`export const n: number = new Splitter().sentences("")[0].dialog[0].start + new Chunker(9).chunks("")[0].size;`);
  assert.throws(() => check("new Splitter().split(7);"), (error) => error.stdout.includes("TS2345"));
});

test("each language's image is at most 80 KB with gzip", async () => {
  const { IMAGES } = await import("../pkg/wasm/images.js");
  const languages = IMAGES.filter(({ code, name, fine }) => code && name !== fine);
  assert.ok(languages.length > 20);
  for (const { name, url } of languages) assert.ok(gzipSync(readFileSync(url())).length <= 80_000, name);
});

test("a damaged image is an error, and harms no other spec", () => {
  const path = join(folder, "node_modules/seams-dfa/wasm/polish.wasm");
  const bytes = readFileSync(path);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(path, bytes);
  const program = `import { split, Splitter } from "seams-dfa";
    try { new Splitter("pl"); } catch (error) { console.log(error.message, split("Go. Run.").length); }`;
  assert.equal(run("damaged.mjs", program), "the table image is cut short or damaged 2\n");
});

const browser = await launch();
after(() => browser.close());

/** Opens a page, and gives the compressed size of all that it fetched to split English. */
async function splitsInPage(name, script) {
  writeFileSync(join(folder, name), `<!doctype html><link rel="icon" href="data:,">${script}`);
  const [server, page, bodies, fetched] = [await serve(folder), await browser.newPage(), [], []];
  try {
    const keep = (response) => bodies.push(response.body());
    page.on("response", keep);
    await page.goto(server.url + name);
    await page.waitForFunction(() => document.title !== "");
    assert.deepEqual(JSON.parse(await page.title()), ['"Stop! Go back," she said.', "We did."]);
    page.off("response", keep);
    const size = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
    page.on("request", (request) => fetched.push(request.url().split("/").at(-1)));
    const [refusal, german] = await page.evaluate("german()");
    assert.match(refusal, /Splitter\.load/);
    assert.deepEqual(german, ["Am 3. Mai kam er.", "Wir gingen."]);
    assert.deepEqual(await page.evaluate("chunks()"), ["Go home.", "Run."]);
    assert.deepEqual(fetched.filter((it) => it.endsWith(".wasm")).sort(), ["chunks_bg.wasm", "english-fine.wasm", "german.wasm"]);
    assert.deepEqual(await page.evaluate("own()"), ["Zq. Hale"]);
    return size;
  } finally {
    server.close();
  }
}

test("a plain page splits English after under 150 KB, and fetches the rest on demand", async (context) => {
  const imports = `import { Chunker, split, Splitter } from "./node_modules/seams-dfa/index.js";`;
  const size = await splitsInPage("plain.html", `<script type="module">${imports}${PROGRAM}</script>`);
  context.diagnostic(`${size} bytes with gzip`);
  assert.ok(size < 150_000, `${size} bytes`);
});

test("a bundle works with the modules beside it", async () => {
  const stdin = { contents: `import { Chunker, split, Splitter } from "seams-dfa";${PROGRAM}`, resolveDir: folder };
  await build({ stdin, bundle: true, format: "esm", outfile: join(folder, "bundle.js") });
  const modules = join(folder, "node_modules/seams-dfa/wasm");
  for (const name of readdirSync(modules).filter((name) => name.endsWith(".wasm"))) {
    writeFileSync(join(folder, name), readFileSync(join(modules, name)));
  }
  await splitsInPage("bundled.html", `<script type="module" src="bundle.js"></script>`);
});
