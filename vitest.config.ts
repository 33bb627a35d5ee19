import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // One for each core: the default leaves one idle, and a browser test spends much of its time waiting.
    maxWorkers: "100%",
    projects: [
      { test: { name: "node", include: ["tests/**/*.test.ts"], exclude: ["tests/browser/**"], testTimeout: 60_000 } },
      {
        test: { name: "browser", include: ["tests/browser/**/*.test.ts"], testTimeout: 180_000, hookTimeout: 120_000 },
      },
    ],
  },
});
