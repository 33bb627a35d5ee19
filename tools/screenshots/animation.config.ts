import { defineConfig } from "vitest/config";

/** It stops at a play that can no longer be staged, so that the README never gets half an animation. */
export default defineConfig({
  test: { include: ["tools/screenshots/animation.ts"], bail: 1, testTimeout: 600_000, hookTimeout: 120_000 },
});
