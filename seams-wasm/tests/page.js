// Steps for using the playground as a person would. With SHOTS set to a folder, `shot` leaves pictures there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { FIREFOX, launch, ROOT, scratch, SEAMS, serve } from "./support.js";

const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000;
const [files, downloads] = [scratch(), scratch()];

export const [browser, server] = [await launch(downloads), await serve(join(ROOT, "site"))];
after(() => Promise.all([browser.close(), server.close()]));

export const HEAD = `format = 2\nextends = "english"\n`;
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };

/** A test in a new profile, which fails too if a page throws or asks another host. */
export function inPage(title, steps, options = {}) {
  test(title, async () => {
    const permissions = FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, permissions, ...options });
    const faults = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => /^(blob|data|about):/.test(request.url()) || request.url().startsWith(server.url) || faults.push(request.url()));
    try {
      await steps(await newTab(context));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export async function newTab(context, url = server.url) {
  const page = await context.newPage();
  await page.goto(url);
  await settled(page);
  return page;
}

export const settled = (page) => page.locator("#result[aria-busy=false]").waitFor();
export const rows = (page) => page.locator("#rows p").allTextContents();
export const shot = (page, name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
export const notice = (page, text) => page.locator("#notice", { hasText: text }).waitFor();
export const counts = (page, text) => page.locator("#count", { hasText: new RegExp(`^${text}`) }).waitFor();
export const markIn = (page, text) => page.locator("#rows li", { hasText: text }).locator(".mark").first();
export const written = async (page, id) => (await page.locator(`#${id} .cm-line`).allTextContents()).join("\n");
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export async function type(page, id, text) {
  await page.locator(`#${id} .cm-content`).focus();
  await page.keyboard.press("Control+a");
  await paste(page, text);
  await settled(page);
}

/** Playwright's own ways to fill a field leave some of the old text in Firefox. */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
}

export async function setSize(page, size) {
  await page.locator("#size").press("Control+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(size);
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

export async function view(page, name) {
  await page.locator(".tabs label", { hasText: name }).click();
  await settled(page);
}

export async function open(page, name, content) {
  writeFileSync(join(files, name), content);
  await page.locator("#file").setInputFiles(join(files, name));
  await page.waitForFunction(() => document.getElementById("file").value === "");
  await settled(page);
}

/** What the command line prints, run beside the files that have been opened. */
export const printed = (flags, input) => execFileSync(SEAMS, flags, { cwd: files, input, encoding: "utf8" });

/** Gives the file's path. It watches the folder, since Playwright misses Firefox's downloads. */
export async function download(page, label) {
  const [old, deadline] = [readdirSync(downloads), Date.now() + PATIENCE];
  await page.getByText(label).click();
  while (Date.now() < deadline) {
    const fresh = readdirSync(downloads).filter((name) => !old.includes(name)).map((name) => join(downloads, name));
    const isWhole = fresh.length === 1 && !/\.(part|crdownload)$/.test(fresh[0]);
    if (isWhole && statSync(fresh[0], { throwIfNoEntry: false })?.size) return fresh[0];
    await setTimeout(50);
  }
  throw new Error(`"${label}" gave no file`);
}

export const downloaded = async (page, label) => readFileSync(await download(page, label), "utf8");

export async function link(page) {
  await page.getByText("Copy link").click();
  await notice(page, "Copied");
  return clipboard(page);
}

/** Whether all of it is on the screen, and not scrolled out of its panel or under another. */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getClientRects()[0];
    return [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
  });
}
