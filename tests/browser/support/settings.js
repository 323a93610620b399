import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** A path that `cargo xtask test` passes in. */
export function setting(name) {
  if (!process.env[name]) throw new Error(`${name} is not set: run these tests with \`cargo xtask test --browser\``);
  return process.env[name];
}

export const builtFile = (file) => readFileSync(path.join(setting("STILLYOU_SITE"), file));
export const siteIndex = () => JSON.parse(builtFile("stillyou-assets.json"));

export function portrait(name) {
  return fileURLToPath(new URL(`../../portraits/${name}`, import.meta.url));
}

export const fgnet = (name) => path.join(setting("STILLYOU_DATA"), "fgnet/images", name);

export function chromiumPath() {
  const found = process.env.STILLYOU_CHROMIUM ?? program("chromium", "chromium-browser", "google-chrome");
  if (!found) throw new Error("Install Chromium, or set STILLYOU_CHROMIUM to the path of Chromium or Chrome");
  return found;
}

export function firefoxPath() {
  return process.env.STILLYOU_FIREFOX ?? program("firefox-esr", "firefox");
}

function program(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}
