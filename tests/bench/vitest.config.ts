import { defineConfig } from "vitest/config";

const IN_NODE = ["tests/bench/storage.bench.ts"];
const TIMEOUTS = { testTimeout: 900_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    fileParallelism: false,
    disableConsoleIntercept: true,
    reporters: [["default", { isTTY: false }]],
    projects: [
      { test: { ...TIMEOUTS, name: "browser", include: ["tests/bench/*.bench.ts"], exclude: IN_NODE } },
      { test: { ...TIMEOUTS, name: "node", include: IN_NODE, globalSetup: ["tests/support/node/build.ts"] } },
    ],
  },
});
