// Ties the page's controls to the session, and opens the user's work.

import { attempt, byId, copy, download, field, hush, reason, tell } from "./dom.js";
import { Form } from "./form.js";
import { Keeper } from "./keeper.js";
import { Session } from "./session.js";
import { fromFile, fromLink, LINK_TEXT, NO_FILE, SAMPLE, toLink } from "./work.js";

const form = new Form();
const keeper: Keeper = new Keeper(form, () => session.loaded());
const session = new Session(form, () => keeper.save());

async function openFile(): Promise<void> {
  const file = field("file").files?.[0];
  if (!file) return;
  try {
    const content = await fromFile(file);
    const opened = /\.toml$/i.test(file.name) ? { spec: content, isAuto: false } : { text: content, path: file.name };
    keeper.openFile({ ...form.work, ...opened });
  } catch (error) {
    tell(`${file.name} was not opened: ${reason(error)}.`);
  }
  field("file").value = "";
}

async function share(): Promise<void> {
  await session.settle();
  const { work } = form;
  if (work.text.length <= LINK_TEXT) return copy(await toLink(work), "a link to the spec and the text");
  const link = await toLink({ ...work, text: SAMPLE.text, path: NO_FILE, isAuto: false });
  return copy(link, "a link to the spec alone, as the text is too long for one");
}

async function openLink(): Promise<void> {
  const hash = location.hash.slice(1);
  if (hash === "") return;
  history.replaceState(null, "", location.pathname + location.search);
  const linked = await fromLink(hash).catch(() => undefined);
  if (linked) return keeper.openLink(linked);
  tell("The link is damaged or cut short, so it was not opened. Your work is as you left it.");
}

const clicks: Record<string, () => unknown> = {
  open: () => field("file").click(),
  share,
  theme: () => {
    form.toggleTheme();
    keeper.save();
  },
  "end-trial": () => session.try(undefined),
  copy: async () => copy(await session.export("text"), "the result"),
  "save-text": async () => download(`${form.work.view}.txt`, await session.export("text")),
  "save-json": async () => download(`${form.work.view}.jsonl`, await session.export("json")),
  "save-spec": () => download("spec.toml", form.spec.value),
};
for (const [id, onclick] of Object.entries(clicks)) byId(id).onclick = () => attempt(onclick);
field("file").onchange = openFile;
field("language").onchange = field("granularity").onchange = () => session.chooseLanguage();
form.onChange = (part) => {
  hush();
  if (part === "text") session.try(undefined);
  session.changed();
};
// A notice is about the last thing done, so the next takes it away. Its own buttons still get their click.
addEventListener("click", ({ target }) => (target as Element).closest("button, .mark") && hush(), { capture: true });
addEventListener("input", hush, { capture: true });
addEventListener("pagehide", () => keeper.close());
addEventListener("focus", () => void attempt(() => keeper.offerEarlier()));
// A phone may end a hidden page with no further word.
document.addEventListener("visibilitychange", () => keeper.save());

void attempt(async () => {
  await keeper.start();
  onhashchange = () => attempt(openLink);
  await openLink();
});
