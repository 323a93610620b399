import { accessSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** A path that `cargo xtask test` passes in. */
export function setting(name) {
  if (!process.env[name]) throw new Error(`${name} is not set: run these tests with \`cargo xtask test --browser\``);
  return process.env[name];
}

export function portrait(name) {
  return fileURLToPath(new URL(`../../portraits/${name}`, import.meta.url));
}

export function chromiumPath() {
  if (process.env.STILLYOU_CHROMIUM) return process.env.STILLYOU_CHROMIUM;
  for (const name of ["chromium", "chromium-browser", "google-chrome"]) {
    for (const folder of process.env.PATH.split(path.delimiter)) {
      try {
        accessSync(path.join(folder, name));
        return path.join(folder, name);
      } catch {
        continue;
      }
    }
  }
  throw new Error("Install Chromium, or set STILLYOU_CHROMIUM to the path of Chromium or Chrome");
}
