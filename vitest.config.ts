import { defineConfig } from "vitest/config";

/** The long soak test runs in Chromium, since it looks for faults that depend on the order in which real tabs run. */
const IN_BROWSER = Boolean(process.env.IN_BROWSER) || process.env.npm_lifecycle_event === "soak";

/** A tab in Node lives for a second or two, so collecting and optimising as eagerly as usual costs more than it saves. */
const V8_FLAGS = [
  ...["--min-semi-space-size=64", "--max-semi-space-size=64", "--initial-old-space-size=768", "--single-threaded-gc"],
  ...["--invocation-count-for-maglev=4000", "--invocation-count-for-turbofan=30000"],
];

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
          globalSetup: IN_BROWSER ? [] : ["tests/support/node/build.ts"],
          // Every tab has its own globals anyway, and jsdom is then loaded and warmed up once for each worker.
          isolate: IN_BROWSER,
          execArgv: V8_FLAGS,
          testTimeout: 180_000,
        },
      },
      {
        test: { name: "browser", include: ["tests/browser/**/*.test.ts"], testTimeout: 180_000, hookTimeout: 120_000 },
      },
    ],
  },
});
