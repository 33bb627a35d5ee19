import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

// The headless shell comes first: it has no windows to draw, and is the quickest.
const ON_PATH = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
];
const ELSEWHERE = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

/** The browser that CHROME_PATH names, or else an installed one, or else Playwright's own. */
export function findBrowser(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = ON_PATH.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROME_PATH || [...onPath, ...ELSEWHERE, chromium.executablePath()].find(existsSync);
}
