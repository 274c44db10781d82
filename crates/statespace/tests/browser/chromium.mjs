// Launches the browser for the tests and the benchmarks of the pages.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export const PROJECTOR = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 844 };

/** @param {string[]} args */
export function launch(...args) {
  const executablePath =
    process.env.CHROMIUM ??
    execSync("command -v chromium-headless-shell || command -v chromium").toString().trim();
  return chromium.launch({ executablePath, args });
}
