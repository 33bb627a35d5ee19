import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { findBrowser } from "./findBrowser";

const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));

// A bare Debian container also lacks the libraries that Playwright's download would need, so it gets the package.
const install =
  isDebian && process.getuid?.() === 0
    ? "apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends chromium-headless-shell fonts-dejavu-core"
    : "npx playwright-core install --no-shell chromium";

if (!findBrowser()) {
  console.log(`The tests need Chromium or Chrome, and neither was found. Running: ${install}`);
  spawnSync(install, { shell: true, stdio: "inherit" });
}
if (!existsSync(findBrowser() ?? "")) {
  console.error("There is no browser to test in. Install Chromium or Chrome, or set CHROME_PATH to the path of one.");
  process.exitCode = 1;
}
