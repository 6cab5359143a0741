// The playground keeps a user's work.

import assert from "node:assert/strict";

import { counts, HEAD, inPage, link, newTab, notice, open, paste, reload, rows, setSize, settled, shot, type, view, written } from "./page.js";

const MINE = `${HEAD}# mine`;
const earlier = (page) => page.locator("#earlier option").allTextContents();

async function follow(page, url) {
  await page.goto(url);
  await notice(page, "Opened the link");
  await settled(page);
}

async function goBack(page) {
  await page.getByText("Go back to it").click();
  await page.locator("#spec", { hasText: "# mine" }).waitFor();
  await settled(page);
}

async function restore(page, title) {
  await page.locator("#earlier").selectOption(await page.locator("#earlier option", { hasText: title }).getAttribute("value"));
  await page.locator("#text", { hasText: title }).waitFor();
  await settled(page);
}

inPage("work survives a damaged link, a binary file and a reload, and notices go", async (page) => {
  await type(page, "text", "Mine. All mine.");
  const url = await link(page);
  await open(page, "book.epub", "PK\x03\x04\0\0");
  await notice(page, "not plain text");
  await view(page, "Speech");
  assert.equal(await page.locator("#notice").textContent(), "");
  await page.goto(url.slice(0, -9));
  await notice(page, "damaged");
  await type(page, "spec", MINE);
  assert.equal(await page.locator("#notice").textContent(), "");
  await reload(page);
  assert.deepEqual([await written(page, "text"), await written(page, "spec")], ["Mine. All mine.", MINE]);
});

inPage("work is still there after a link is opened twice, in this tab or another", async (page) => {
  await type(page, "text", "Theirs.");
  const url = await link(page);
  await type(page, "text", "Mine.");
  await type(page, "spec", MINE);
  await follow(page, url);
  await view(page, "Chunks");
  await follow(page, url);
  assert.deepEqual(await rows(page), ["Theirs."]);
  await shot(page, "link");
  for (const tab of [await newTab(page.context(), url), page]) {
    await tab.bringToFront();
    await goBack(tab);
    assert.deepEqual(await rows(tab), ["Mine."]);
  }
});

inPage("a text of 6 MB survives a link and a reload", async (page) => {
  const url = await link(page);
  await type(page, "spec", MINE);
  await open(page, "long.txt", `It rained${", and it rained".repeat(20)}.\n\n`.repeat(20_000));
  await follow(page, url);
  await page.getByText("Dismiss").click();
  await reload(page);
  await follow(page, url);
  await goBack(page);
  await reload(page);
  await counts(page, "20,000 sentences");
});

inPage("an idle tab does not write over another's work, and two that write keep both", async (first) => {
  const context = first.context();
  await type(first, "text", "Older.");
  const second = await newTab(context);
  await type(second, "text", "Newer.");
  for (const tab of [second, first]) await tab.goto("about:blank");
  const [third, fourth] = [await newTab(context), await newTab(context)];
  assert.deepEqual(await rows(third), ["Newer."]);
  await type(fourth, "text", "Fourth.");
  await third.bringToFront();
  await type(third, "text", "Third.");
  await reload(fourth);
  assert.deepEqual(await rows(fourth), ["Fourth."]);
  for (const text of ["Third.", "Older.", "Fourth."]) {
    await restore(fourth, text);
    assert.deepEqual(await rows(fourth), [text]);
  }
});

inPage("what was typed just before a reload is kept, even if the closing page's write is lost", async (page) => {
  await page.evaluate(() => (IDBTransaction.prototype.commit = IDBTransaction.prototype.abort));
  await page.locator("#text .cm-content").press("Control+a");
  await paste(page, "Last words.");
  await reload(page);
  assert.deepEqual(await rows(page), ["Last words."]);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

inPage("a file leaves the earlier text as a draft until that is deleted, and undo does not empty a loaded text", async (page) => {
  await type(page, "text", "Typed.");
  for (const load of [() => open(page, "opened.txt", "Opened."), () => reload(page)]) {
    await load();
    for (const id of ["text", "spec"]) await page.locator(`#${id} .cm-content`).press("Control+z");
    assert.equal(await written(page, "text"), "Opened.");
    assert.match(await written(page, "spec"), /extends/);
  }
  await restore(page, "Typed.");
  await page.locator("#earlier option", { hasText: "opened.txt" }).waitFor({ state: "attached" });
  page.once("dialog", (dialog) => dialog.accept());
  await page.locator("#earlier").selectOption("forget");
  await page.locator("#earlier").waitFor({ state: "hidden" });
  await reload(page);
  assert.deepEqual(await rows(page), ["Typed."]);
  assert.ok(!(await earlier(page)).join().includes("opened.txt"));
});

inPage("a closed tab's work stays deleted", async (page) => {
  await type(page, "text", "Secret.");
  const other = await newTab(page.context());
  await open(other, "other.txt", "Other.");
  await page.goto("about:blank");
  other.once("dialog", (dialog) => dialog.accept());
  await other.locator("#earlier").selectOption("forget");
  await other.locator("#earlier").waitFor({ state: "hidden" });
  await reload(other);
  assert.deepEqual(await earlier(other), ["Earlier work", "Delete all of these…"]);
});

inPage("the view, its choices and the theme survive a reload and travel in a link", async (page) => {
  const choices = () => page.evaluate(() => [
    document.querySelector("#result").dataset.view,
    ...["size", "paragraphs", "language"].map((id) => document.getElementById(id).value),
    document.documentElement.style.colorScheme,
  ]);
  await view(page, "Chunks");
  await setSize(page, "250");
  await page.locator("#paragraphs").selectOption("line");
  await page.locator("#language").selectOption("german");
  await page.getByText("Light or dark").click();
  const [url, wanted] = [await link(page), ["chunks", "250", "line", "german", "dark"]];
  await reload(page);
  assert.deepEqual(await choices(), wanted);
  await page.getByText("Light or dark").click();
  await page.locator("#language").selectOption("auto");
  await view(page, "Speech");
  await follow(page, url);
  assert.deepEqual(await choices(), wanted);
});

inPage("what release 0.1 kept is taken over", async (page) => {
  await page.evaluate((spec) => localStorage.setItem("seams-work", JSON.stringify({ spec, text: "One\ntwo", byLines: true })), MINE);
  await reload(page);
  assert.deepEqual(await rows(page), ["One", "two"]);
});

inPage("a browser that stores nothing says so, and the page still works", async (page) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await reload(page);
  await type(page, "text", "Go. Run.");
  await notice(page, "will not survive a reload");
  assert.deepEqual(await rows(page), ["Go.", "Run."]);
});
