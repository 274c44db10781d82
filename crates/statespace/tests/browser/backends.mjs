// Starts the playground's two backends, for its tests and its benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

/**
 * @typedef {{url: string, close: () => void}} Served The address of a backend, and a function that
 *   stops it.
 */

/** @type {(command: string) => Promise<Served>} */
export async function serveCommand(command) {
  const child = spawn(command, ["play", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [output] = await once(child.stdout, "data");
  return { url: /http\S+/.exec(output)[0], close: () => child.kill() };
}

/**
 * Serves a static site as a basic web host would: in a subfolder, and without the MIME type for
 * WebAssembly.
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
