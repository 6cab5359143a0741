// Ties the page's controls to the session, and opens the user's work.

import { button, byId, copy, download, field, make, reason, tell } from "./dom.js";
import { Session } from "./session.js";
import { fromFile, fromLink, LINK_TEXT, SAMPLE, store, stored, toLink } from "./work.js";

const FINE = "-fine";
const session = new Session();
const [language, granularity] = [field("language"), field("granularity")];

async function offerLanguages(): Promise<void> {
  const names = await session.prover.call("builtIns");
  const label = (name: string): string => name[0].toUpperCase() + name.slice(1);
  const coarse = names.filter((name) => !name.endsWith(FINE)).sort();
  language.replaceChildren(...coarse.map((value) => make("option", { value }, label(value))));
  session.onProof = ({ base, passed }) => {
    if (base === null && !passed) return;
    language.value = base?.replace(FINE, "") ?? "";
    granularity.value = base?.endsWith(FINE) ? FINE : "";
    granularity.disabled = !names.includes(language.value + FINE);
  };
  language.onchange = granularity.onchange = async () => {
    const name = names.find((name) => name === language.value + granularity.value) ?? language.value;
    const toml = await session.prover.call("withBase", session.spec.value, name);
    if (toml === undefined) return tell("To pick a language, the spec must be TOML that extends a built-in one.");
    session.spec.value = toml;
  };
}

async function openFile(): Promise<void> {
  const file = field("file").files?.[0];
  if (!file) return;
  try {
    (file.name.endsWith(".toml") ? session.spec : session.text).value = await fromFile(file);
  } catch (error) {
    tell(`${file.name} was not opened: ${reason(error)}.`);
  }
  field("file").value = "";
}

async function share(): Promise<void> {
  const { work } = session;
  const isShort = work.text.length <= LINK_TEXT;
  const what = isShort ? "a link to the spec and the text" : "a link to the spec alone, as the text is too long for one";
  await copy(await toLink({ ...work, text: isShort ? work.text : SAMPLE.text }), what);
}

async function openLink(): Promise<void> {
  const hash = location.hash.slice(1);
  if (hash === "") return;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    const [linked, earlier] = [await fromLink(hash), session.work];
    store("earlier", earlier);
    session.work = linked;
    byId("earlier").hidden = false;
    tell("Opened the link. Your earlier work is kept.", button("Go back to it", swapWithEarlier));
  } catch {
    tell("The link is damaged or cut short, so it was not opened. Your work is as you left it.");
  }
}

function swapWithEarlier(): void {
  const earlier = stored("earlier");
  if (!earlier) return;
  store("earlier", session.work);
  session.work = earlier;
  byId("notice").replaceChildren();
}

function lines(): string {
  return session.list.rows.map(({ data }) => `${data.text.replace(/\s+/g, " ")}\n`).join("");
}

function setTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

const clicks: Record<string, () => unknown> = {
  open: () => field("file").click(),
  share,
  theme: setTheme,
  earlier: swapWithEarlier,
  copy: () => copy(lines(), "the result"),
  "save-text": () => download(`${session.view}.txt`, lines()),
  "save-json": () => download(`${session.view}.jsonl`, session.list.rows.map(({ data }) => `${JSON.stringify(data)}\n`).join("")),
  "save-spec": () => download("spec.toml", session.spec.value),
};
for (const [id, onclick] of Object.entries(clicks)) byId(id).onclick = onclick;
field("file").onchange = openFile;
field("by-lines").onchange = byId("views").onchange = () => session.changed();
onhashchange = openLink;
onpagehide = () => session.save();

byId("earlier").hidden = stored("earlier") === undefined;
offerLanguages().catch((error: unknown) => tell(`The page could not start: ${reason(error)}.`));
session.work = stored("work") ?? SAMPLE;
void openLink();
