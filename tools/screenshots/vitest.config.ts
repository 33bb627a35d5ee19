import { defineConfig } from "vitest/config";

/** The pictures are played by the browser tests' own helpers, so a picture that can no longer be staged fails. */
export default defineConfig({
  test: { include: ["tools/screenshots/pictures.ts"], testTimeout: 300_000, hookTimeout: 120_000 },
});
