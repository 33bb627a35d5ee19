// Plain JavaScript, since it runs before anything has been installed.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import process from "node:process";

if (!existsSync("node_modules/vite")) {
  // Without scripts, so that `prepare` does not build what the caller is about to build.
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", {
    shell: true,
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
}
