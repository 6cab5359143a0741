// The playground's results, explanations and proofs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { initSync, Workbench } from "../target/playground/playground.js";
import {
  clipboard, counts, download, downloaded, HEAD, inPage, isInView, markIn, notice, open, paste, printed, reload, rows, server, setSize,
  settled, shot, type, view, written,
} from "./page.js";
import { ROOT } from "./support.js";

const OVERLAP = `${HEAD}[[rule]]\nname = "zq"\nin = "any"\nbefore = "'Zq'"\nmark = "'.'"\nthen = "continue"\nexamples = "Zq. Go"`;
const GERMAN = "Am 3. Mai kam er nach Hause, und wir waren nicht da. „Halt! Geh nicht“, rief sie aus dem Fenster.";

inPage("a wrong cut is explained and mended, and the command line agrees", async (page) => {
  assert.equal((await rows(page))[0], '"Stop! Go back," she said.');
  await markIn(page, "Insp").click();
  await page.locator("#why", { hasText: "full-stop" }).waitFor();
  assert.match(await page.locator("#why").textContent(), /narrative.*Insp\.␣Marsh.*prose\.toml.*split.*name = "full-stop"/s);
  await shot(page, "why");
  await page.getByText("Wrong cut?").dblclick();
  await page.locator("#rows li", { hasText: "Insp. Marsh" }).locator(".changed").waitFor();
  await page.locator("#why", { hasText: "continue" }).waitFor();
  await shot(page, "mended");
  assert.equal(await page.locator("#notice").textContent(), "");
  const flags = ["split", "--spec", await download(page, "Download spec")];
  assert.equal(await downloaded(page, "Download text"), printed(flags, await written(page, "text")));
  await page.locator("#only-changed").check();
  await settled(page);
  assert.deepEqual(await rows(page), ["We waited for Insp. Marsh."]);
});

inPage("speech, chunks and the proof each have a view", async (page) => {
  await view(page, "Speech");
  assert.deepEqual(new Set(await page.locator("#rows .tag").allTextContents()), new Set(["speech", "quoted", "aside"]));
  await shot(page, "speech");
  await page.locator("#size").evaluate((size) => (size.value = "40"));
  await view(page, "Chunks");
  assert.equal(Math.max(...(await rows(page)).map((row) => row.length)) <= 40, true);
  await shot(page, "chunks");
  await view(page, "Proof");
  await page.frameLocator("#report").locator("svg").first().waitFor();
  await shot(page, "proof");
}, { colorScheme: "dark" });

inPage("a broken spec keeps the last result, and its witness is tried apart from the text", async (page) => {
  const [before, text] = [await rows(page), await written(page, "text")];
  await type(page, "spec", OVERLAP);
  assert.deepEqual(await rows(page), before);
  assert.match(await page.locator("#stale").innerText(), /last one that was proved/);
  assert.match(await page.locator("#faults li").first().innerText(), /Line 4.*overlap/);
  assert.equal(await page.locator(".cm-lintRange-error").first().innerText(), '"zq"');
  for (let clicks = 0; clicks < 2; clicks++) {
    await page.getByText("Try it").first().click();
    await settled(page);
    assert.match(await page.locator("#why").textContent(), /Zq/);
    assert.equal((await rows(page)).join().split("Zq").length, 2);
    assert.equal(await written(page, "text"), text);
  }
  await shot(page, "fault");
  await page.getByText("Back to my text").click();
  await type(page, "spec", `${HEAD}add.kinds.never-last = "any{0,8} ',' any{7} | any{0,8} ';' any{7} | any{0,8} '%' any{7}"`);
  assert.match(await page.locator("#faults").innerText(), /limit/);
  assert.deepEqual(await rows(page), before);
});

inPage("a faulty spec shows its fault after a reload, over the built-in result", async (page) => {
  const before = await rows(page);
  await type(page, "spec", OVERLAP);
  await reload(page);
  assert.match(await page.locator("#faults").innerText(), /overlap/);
  assert.match(await page.locator("#stale").innerText(), /result of a built-in one/);
  assert.deepEqual(await rows(page), before);
});

inPage("the list of faults leaves the line being typed in view", async (page) => {
  await type(page, "spec", `${HEAD}${"\n".repeat(30)}# end`);
  await paste(page, "\nnonsense = 1\nlast = 2");
  await page.locator("#faults li").first().waitFor();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve)))));
  assert.ok(await isInView(page.locator("#spec .cm-line", { hasText: "last" })));
});

inPage("a layer that breaks a law is not proved, and still splits", async (page) => {
  await type(page, "text", "It rained. We left.");
  await type(page, "spec", `${HEAD}remove.rules = "full-stop"`);
  assert.match(await page.locator("#verdict").innerText(), /✗/);
  assert.match(await page.locator("#faults").innerText(), /law/);
  assert.deepEqual(await rows(page), ["It rained. We left."]);
  await view(page, "Laws");
  assert.equal(await page.locator("#laws .tag").first().innerText(), "failed");
});

inPage("the laws are listed, with one's own first", async (page) => {
  const law = `[[law]]\nname = "dosing"\nin = "narrative"\nbefore = "dosing"\nmark = "'.'"\nafter = "gap word"\nthen = "continue"`;
  await type(page, "spec", `${HEAD}words.dosing = ["mgm"]\nadd.words.title = ["mgm"]\n${law}`);
  await view(page, "Laws");
  const { laws } = JSON.parse(printed(["check", "--format", "json", await download(page, "Download spec")]));
  assert.deepEqual((await page.locator("#laws strong").allTextContents()).sort(), laws.map(({ name }) => name).sort());
  assert.match(await page.locator("#laws li").first().innerText(), /dosing proved spec.toml, line 6.*then = continue/s);
  await shot(page, "laws");
});

inPage("a link in the proof jumps within it", async (page) => {
  await view(page, "Proof");
  const report = page.frameLocator("#report");
  const jump = report.locator("a[href^='#table-']:visible").last();
  const target = await jump.getAttribute("href");
  await jump.click();
  await report.locator(`${target}:target`).waitFor();
  assert.equal(await report.locator("#result").count(), 0);
});

inPage("the language follows the text as on the command line, until one is named", async (page) => {
  const language = () => page.locator("#language option:checked").textContent();
  for (const [text, name] of [["彼は来た。雨が降っていた。", "Japanese"], ["Go. Run.", "English"], [GERMAN, "German"]]) {
    await type(page, "text", text);
    assert.equal(await language(), `Automatic: ${name}`);
    assert.equal(await downloaded(page, "Download text"), printed(["split"], text));
  }
  await page.locator("#granularity").selectOption("-fine");
  assert.equal(await downloaded(page, "Download text"), printed(["split", "--spec", "auto-fine"], GERMAN));
  assert.equal(await language(), "Automatic: German");
  await page.locator("#language").selectOption("french");
  await type(page, "text", `${GERMAN} Ja.`);
  assert.match(await written(page, "spec"), /"french-fine"/);
  await page.locator("#language").selectOption("auto");
  await type(page, "spec", HEAD);
  assert.equal(await language(), "English");
});

test("each language opens from its ready tables, and only a layer is compiled", () => {
  initSync({ module: readFileSync(join(ROOT, "site/playground_bg.wasm")) });
  const workbench = new Workbench();
  // Only tables that were compiled here have a built-in spec to be compared with.
  const isCompiled = (toml) => (assert.ok(JSON.parse(workbench.prove(toml)).passed), workbench.baseline() !== undefined);
  assert.ok(Workbench.built_ins().length > 40);
  assert.deepEqual(Workbench.built_ins().filter((name) => isCompiled(`format = 2\nextends = "${name}"\n# A note`)), []);
  assert.ok(isCompiled(`${HEAD}add.words.title = "Zq"`));
});

inPage("JSON is the command line's rows, byte for byte", async (page) => {
  const wrapped = 'He said, "Gö 😀. Now."\r\n\r\nIt was\r\nlate (very). We\r\n\r\n12\r\n\r\n\fwent home.\rGo.\n\nStop.\r\n';
  const files = {
    "crlf.txt": `\uFEFF${wrapped}`,
    "wide.txt": Buffer.from(`\uFEFF${GERMAN}\r\r${GERMAN}`, "utf16le"),
    "lines.txt": `${"It rained all day, and we stayed in to read. ".repeat(5)}"Why," he asked\n`.repeat(30),
    "indents.txt": "  It rained all day, and we stayed in to read by the fire that\nHale had lit. Nobody came to the door, and nobody\nleft the house.\n".repeat(30),
  };
  await page.locator("#size").evaluate((size) => (size.value = "30"));
  for (const [name, content] of Object.entries(files)) {
    await open(page, name, content);
    await view(page, "Sentences");
    assert.equal(await downloaded(page, "Download JSON"), printed(["split", "--format", "jsonl", name]));
    await view(page, "Chunks");
    assert.equal(await downloaded(page, "Download JSON"), printed(["chunk", "--max", "30", "--format", "jsonl", name]));
  }
});

inPage("an edited file keeps its line ends, and speech gives its sentences' rows", async (page) => {
  await open(page, "edited.txt", 'It was\r\nlate. "Go," I said, "now."');
  await page.locator("#text .cm-content").press("Control+Home");
  await paste(page, "Yes. ");
  const wanted = printed(["split", "--format", "jsonl"], 'Yes. It was\r\nlate. "Go," I said, "now."');
  assert.equal(await downloaded(page, "Download JSON"), wanted);
  await view(page, "Speech");
  assert.equal(await downloaded(page, "Download JSON"), `${wanted.split("\n")[2]}\n`);
});

inPage("copying gives the chunks of the size in the box, and an empty box keeps no focus", async (page) => {
  const chunks = async (max) => printed(["chunk", "--max", max], await written(page, "text"));
  await view(page, "Chunks");
  await setSize(page, "1000");
  await counts(page, "1 chunk");
  await setSize(page, "50");
  assert.equal(await downloaded(page, "Download text"), await chunks("50"));
  await setSize(page, "120");
  await page.locator("#copy").click();
  await notice(page, "Copied");
  assert.equal(await clipboard(page), await chunks("120"));
  await setSize(page, "");
  await type(page, "text", "Go on.");
  assert.equal(await page.evaluate(() => document.activeElement.closest("[id]")?.id), "text");
  await page.locator("#copy").click();
  await notice(page, "give a size");
});

for (const file of ["playground_bg.wasm", "worker.js"]) {
  inPage(`a missing ${file} is not blamed on the spec, and is asked for again`, async (page) => {
    server.missing.add(`/${file}`);
    await reload(page).finally(() => server.missing.clear());
    assert.match(await page.locator("#rows").getAttribute("data-empty"), /could not load/);
    assert.equal(await page.locator("#faults").textContent() + await page.locator("#verdict").textContent(), "");
    await type(page, "text", "Go. Run.");
    assert.deepEqual(await rows(page), ["Go.", "Run."]);
  });
}

inPage("markup in a text or a spec stays text", async (page) => {
  const markup = `<img src=x onerror=alert(1)><b id=planted>`;
  await type(page, "text", `${markup} Go. Now.`);
  await type(page, "spec", `${HEAD}add.kinds.never-last = "'<b id=planted>'"`);
  assert.equal((await rows(page))[0], `${markup} Go.`);
  await view(page, "Proof");
  await page.frameLocator("#report").getByText("<b id=planted>").first().waitFor({ state: "attached" });
  for (const frame of page.frames()) assert.equal(await frame.locator("#planted, img[src=x]").count(), 0);
});
