// The playground's two back ends, for its tests and its benchmark. Each gives its address, and a way to end it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

/** @typedef {{url: string, close: () => void}} Served */

/** @type {(command: string) => Promise<Served>} */
export async function serveCommand(command) {
  const child = spawn(command, ["play", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [words] = await once(child.stdout, "data");
  return { url: /http\S+/.exec(words)[0], close: () => child.kill() };
}

/**
 * As the plainest web host would: below its root, and with no type for WebAssembly.
 * @type {(folder: string) => Promise<Served>}
 */
export async function serveSite(folder) {
  const types = { html: "text/html", js: "text/javascript" };
  const server = createServer(async ({ url }, response) => {
    const name = url.replace("/class/", "") || "index.html";
    const bytes = await readFile(`${folder}/${name}`).catch(() => null);
    const type = types[name.split(".").pop()] ?? "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "Content-Type": type }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/class/`, close: () => server.close() };
}
