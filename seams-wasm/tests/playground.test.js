// Uses the playground as a person would. With SHOTS set to a folder, it leaves a picture of each state there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { launch, ROOT, SEAMS, serve } from "./support.js";

const [browser, server] = [await launch(), await serve(join(ROOT, "site"))];
after(() => Promise.all([browser.close(), server.close()]));

const HEAD = `format = 2\nextends = "english"\n`;

function inPage(title, steps, options = {}) {
  test(title, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, permissions, ...options });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    await page.goto(server.url);
    await settled(page);
    await steps(page);
    assert.deepEqual(faults, []);
    await context.close();
  });
}

const settled = (page) => page.locator("#result[aria-busy=false]").waitFor();
const rows = async (page) => (await page.locator("#rows p").allTextContents()).map((row) => row.replace(/[¶↵]$/, ""));
const shot = (page, name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`), fullPage: true });
const notice = (page, text) => page.locator("#notice", { hasText: text }).waitFor();

async function type(page, id, text) {
  await page.locator(`#${id} .cm-content`).fill(text);
  await settled(page);
}

async function view(page, name) {
  await page.locator(".tabs label", { hasText: name }).click();
  await settled(page);
}

async function open(page, name, content) {
  await page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(label).click()]);
  return download.path();
}

inPage("a wrong cut is explained and mended, and the command line agrees", async (page) => {
  assert.equal((await rows(page))[0], '"Stop! Go back," she said.');
  await page.locator("#rows li", { hasText: "Insp" }).locator("button").click();
  await page.locator("#why", { hasText: "full-stop" }).waitFor();
  assert.match(await page.locator("#why").textContent(), /narrative.*Insp\.␣Marsh.*prose\.toml.*split.*name = "full-stop"/s);
  await shot(page, "why");
  await page.getByText("Wrong cut?").click();
  await page.locator("#rows li", { hasText: "Insp. Marsh" }).locator(".changed").waitFor();
  await page.locator("#why", { hasText: "continue" }).waitFor();
  await shot(page, "mended");
  const input = await page.evaluate(() => JSON.parse(localStorage["seams-work"]).text);
  const flags = ["split", "--spec", await downloaded(page, "Download spec")];
  const printed = execFileSync(SEAMS, flags, { input, encoding: "utf8" });
  assert.equal(readFileSync(await downloaded(page, "Download text"), "utf8"), printed);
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

inPage("a broken spec keeps the last result, and its witness can be tried", async (page) => {
  const before = await rows(page);
  await type(page, "spec", `${HEAD}[[rule]]\nname = "zq"\nin = "any"\nbefore = "'Zq'"\nmark = "'.'"\nthen = "continue"\nexamples = "Zq. Go"`);
  assert.deepEqual(await rows(page), before);
  assert.match(await page.locator("#stale").innerText(), /last one that was proved/);
  assert.match(await page.locator("#faults li").first().innerText(), /Line 4.*overlap/);
  assert.equal(await page.locator(".cm-lintRange-error").first().innerText(), '"zq"');
  await page.getByText("Try it").first().click();
  await page.locator("#why", { hasText: "Zq" }).waitFor();
  await shot(page, "fault");
  await type(page, "spec", `${HEAD}add.kinds.never-last = "any{0,8} ',' any{7} | any{0,8} ';' any{7} | any{0,8} '%' any{7}"`);
  assert.match(await page.locator("#faults").innerText(), /limit/);
  assert.deepEqual((await rows(page)).slice(1), before);
});

inPage("a layer that breaks a law is not proved, and still splits", async (page) => {
  await type(page, "text", "It rained. We left.");
  await type(page, "spec", `${HEAD}remove.rules = "full-stop"`);
  assert.match(await page.locator("#verdict").innerText(), /✗/);
  assert.match(await page.locator("#faults").innerText(), /law/);
  assert.deepEqual(await rows(page), ["It rained. We left."]);
});

inPage("work survives a reload, a link, a damaged link and a binary file", async (page) => {
  await type(page, "text", "Am 3. Mai kam er. „Halt! Geh“, rief sie.");
  await page.locator("#language").selectOption("german");
  await page.locator("#spec", { hasText: "german" }).waitFor();
  await settled(page);
  await page.locator("#granularity").selectOption("-fine");
  const wanted = ["Am 3. Mai kam er.", "„Halt!", "Geh“, rief sie."];
  await page.locator("#count", { hasText: "3 sentences" }).waitFor();
  await page.getByText("Copy link").click();
  await notice(page, "Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await open(page, "book.epub", "PK\x03\x04\0\0");
  await notice(page, "not plain text");
  await page.goto(link.slice(0, -9));
  await notice(page, "damaged");
  await page.reload();
  await settled(page);
  assert.deepEqual(await rows(page), wanted);
  await type(page, "text", "Mine.");
  await page.goto(link);
  await notice(page, "Opened the link");
  await settled(page);
  assert.deepEqual(await rows(page), wanted);
  await page.getByText("Go back to it").click();
  await settled(page);
  assert.deepEqual(await rows(page), ["Mine."]);
});

inPage("markup in a text or a spec stays text", async (page) => {
  const markup = `<img src=x onerror=alert(1)><b id=planted>`;
  await type(page, "text", `${markup} Go. Now.`);
  await type(page, "spec", `${HEAD}add.kinds.never-last = "'<b id=planted>'"`);
  assert.equal((await rows(page))[0], `${markup} Go.`);
  await view(page, "Proof");
  await page.frameLocator("#report").getByText("<b id=planted>").first().waitFor({ state: "attached" });
  for (const frame of page.frames()) assert.equal(await frame.locator("#planted, img[src=x]").count(), 0);
});

inPage("a novel is drawn a page at a time", async (page) => {
  await open(page, "novel.txt", "“Stop! Go back,” she said. Mr. Hale did not, for the\nroad was long.\n\n".repeat(20_000));
  await page.locator("#count", { hasText: "40,000 sentences" }).waitFor();
  assert.equal((await rows(page)).length, 200);
  await page.locator("#more").scrollIntoViewIfNeeded();
  await page.locator("#rows li").nth(399).waitFor();
  await shot(page, "novel");
});

inPage("a phone shows right-to-left text, and the keyboard picks a mark", async (page) => {
  await type(page, "spec", `format = 2\nextends = "arabic"\n`);
  await type(page, "text", "أين المحطة؟ إنها قريبة من السوق. شكرًا لك!");
  assert.equal(await page.locator("#rows p:dir(rtl)").count(), 3);
  await page.locator("#rows button[tabindex='0']").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.locator("#why", { hasText: "السوق" }).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await shot(page, "phone");
}, { viewport: { width: 390, height: 800 } });
