import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { setting } from "./settings.js";

const PREFIX = "/some/sub-path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * The plainest static host: a sub-path, no compression, no header but the type. It logs what it is asked for.
 * `host.alter(file, bytes)` gives the bytes to send, or nothing for a 404.
 */
export async function startHost(t) {
  const host = { requests: [], alter: (file, bytes) => bytes };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = pathname.slice(PREFIX.length) || "index.html";
    const stored = pathname.startsWith(PREFIX)
      ? await readFile(path.join(setting("STILLYOU_SITE"), file)).catch(() => undefined)
      : undefined;
    host.requests.push({ file, inSite: !!stored, method: request.method, url: request.url, headers: request.headers });
    const bytes = await host.alter(file, stored);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.stop = () => server.close().closeAllConnections();
  host.url = `http://127.0.0.1:${server.address().port}${PREFIX}`;
  t.after(host.stop);
  return host;
}
