// The playground's rows show the text as it is, and keep the reader's place.

import assert from "node:assert/strict";

import { counts, inPage, isInView, markIn, open, paste, PHONE, printed, rows, settled, shot, type, view } from "./page.js";
import { FIREFOX } from "./support.js";

const NOVEL = Array.from({ length: 2000 }, (_, day) => `“Stop! Go back,” she said on day ${day}. We waited for Insp. Marsh, who\ncame late.\n\n`).join("");

/** Where each character of an element is drawn. */
function boxes(locator) {
  return locator.evaluate((element) => {
    const [walker, range, found] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), new Range(), []];
    for (let node; (node = walker.nextNode()); ) {
      for (let at = 0; at < node.length; at++) {
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        const { left, top } = range.getBoundingClientRect();
        found.push({ char: node.data[at], left, top });
      }
    }
    return found;
  });
}

async function leftToRight(locator) {
  return (await boxes(locator)).sort((one, other) => one.left - other.left).map(({ char }) => char).join("");
}

inPage("numbers in right-to-left text read as in the text", async (page) => {
  for (const text of ["السعر 3.75 عند 10:30 صباحا.", "המחיר 3.75 בשעה 10:30 בבוקר."]) {
    await type(page, "text", text);
    assert.match(await leftToRight(page.locator("#rows p:dir(rtl)")), /10:30.*3\.75/);
    await markIn(page, "3.75").click();
    await page.locator("#why mark").waitFor();
    assert.match(await leftToRight(page.locator("#why dd span[dir]")), /3\.75/);
    await shot(page, "rtl");
  }
});

inPage("each character is in one row, and a selection has no signs or numbers", async (page) => {
  for (const text of ["彼は来た。「おはよう。」", "It ended.(Or not.)", "It was\nlate.\n\nA title\n\n(We left.) Go."]) {
    await type(page, "text", text);
    const wanted = printed(["split", "--format", "jsonl"], text).trim().split("\n").map((row) => JSON.parse(row).text);
    assert.deepEqual(await rows(page), wanted);
    const selected = await page.evaluate(() => (getSelection().selectAllChildren(document.getElementById("rows")), `${getSelection()}`));
    assert.equal(selected.replace(/\s/g, ""), text.replace(/\s/g, ""));
  }
  assert.ok(await page.locator("#rows [data-sign='¶']").count());
});

inPage("no mark wraps alone to a new line", async (page) => {
  await type(page, "text", "We waited (for them all), and “they came at last!”\n\nGo.");
  const row = page.locator("#rows p").first();
  for (let width = 90; width < 420; width += 3) {
    const gaps = await row.evaluate((element, width) => {
      element.style.flex = `0 0 ${width}px`;
      const left = element.getBoundingClientRect().left;
      const closers = [...element.querySelectorAll(".mark")].filter((mark) => !/[(“]/.test(mark.textContent));
      return closers.map((mark) => mark.getBoundingClientRect().left - left);
    }, width);
    assert.ok(gaps.length >= 4 && gaps.every((gap) => gap > 3), `at ${width} pixels: ${gaps}`);
  }
});

inPage("a novel is drawn a page at a time, and stays at row 3,000 through an edit and a mend", async (page) => {
  await open(page, "novel.txt", NOVEL);
  await counts(page, "6,000 sentences");
  assert.equal((await rows(page)).length, 200);
  for (let shown = 200; shown < 3200; shown += 200) {
    await page.evaluate(() => document.getElementById("more").scrollIntoView());
    await page.locator("#rows li").nth(shown + 199).waitFor();
  }
  const day = page.locator("#rows li", { hasText: "day 1000." });
  await day.evaluate((row) => row.scrollIntoView({ block: "center" }));
  await page.locator("#text .cm-content").press("Control+Home");
  await paste(page, "It began. ".repeat(40));
  await counts(page, "6,040 sentences");
  assert.ok(await isInView(day));
  const mark = day.locator("+ li .mark").first();
  await mark.click();
  await page.keyboard.press("Tab");
  await page.locator("#why button:focus", { hasText: "Wrong cut?" }).waitFor();
  await page.keyboard.press("Enter");
  await counts(page, "4,040 sentences");
  await settled(page);
  assert.ok(await isInView(mark));
  assert.equal(await mark.evaluate((element) => element === document.activeElement), true);
  await shot(page, "novel");
  await view(page, "Chunks");
  assert.equal((await rows(page)).length, 200);
});

inPage("on a phone, a tapped mark and its explanation are both in view", async (page) => {
  await open(page, "novel.txt", NOVEL);
  await shot(page, "phone");
  const mark = markIn(page, "Insp");
  // Playwright cannot tap in Firefox.
  await (FIREFOX ? mark.click() : mark.tap());
  await page.getByText("Wrong cut?").waitFor();
  await shot(page, "phone-why");
  for (const part of [mark, page.getByText("Wrong cut?"), page.locator("#why dl")]) assert.ok(await isInView(part));
}, PHONE);

inPage("a phone shows right-to-left text, and the keyboard picks a mark", async (page) => {
  await type(page, "text", "أين المحطة؟ إنها قريبة من السوق. شكرًا لك!");
  assert.equal(await page.locator("#rows p:dir(rtl)").count(), 3);
  await page.locator("#rows [tabindex='0']").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.locator("#why", { hasText: "السوق" }).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth), 0);
}, PHONE);
