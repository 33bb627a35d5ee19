import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // One for each core: the default leaves one idle, and a browser test spends much of its time waiting.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "node",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/{browser,world}/**"],
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: "world",
          include: ["tests/world/**/*.test.ts"],
          // Without this build, the same tests play in Chromium.
          globalSetup: process.env.IN_BROWSER ? [] : ["tests/support/node/build.ts"],
          // Every tab has its own globals anyway, and jsdom is then loaded and warmed up once for each worker.
          isolate: Boolean(process.env.IN_BROWSER),
          execArgv: ["--max-semi-space-size=64"],
          testTimeout: 180_000,
        },
      },
      {
        test: { name: "browser", include: ["tests/browser/**/*.test.ts"], testTimeout: 180_000, hookTimeout: 120_000 },
      },
    ],
  },
});
