import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFile, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The command line, which the package must agree with. */
export const SEAMS = process.env.SEAMS ?? join(ROOT, "../target/debug/seams");

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "seams-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A new project with the packed package installed in it. */
export function install() {
  const cwd = scratch();
  writeFileSync(join(cwd, "package.json"), "{}");
  const tarball = execFileSync("npm", ["pack", "--silent", join(ROOT, "pkg")], { cwd, encoding: "utf8" }).trim();
  execFileSync("npm", ["install", "--silent", "--offline", "--no-audit", `./${tarball}`], { cwd });
  return cwd;
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** Paths that are put in `missing` are not served. */
export async function serve(folder) {
  const missing = new Set();
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const headers = { "content-type": TYPES[extname(path)] ?? "text/plain" };
    if (missing.has(path)) return response.writeHead(404, headers).end();
    readFile(join(folder, path), (error, body) => response.writeHead(error ? 404 : 200, headers).end(body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, close, missing };
}

export const { FIREFOX } = process.env;

/** Starts the browser in FIREFOX or CHROMIUM, or else `chromium` on the path. */
export function launch(downloadsPath) {
  const firefoxUserPrefs = { "dom.events.testing.asyncClipboard": true };
  if (FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX, firefoxUserPrefs, downloadsPath });
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  return chromium.launch({ executablePath, downloadsPath, args: ["--disable-gpu", "--disable-quic"] });
}
