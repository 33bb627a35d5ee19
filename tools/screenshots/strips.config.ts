import { defineConfig } from "vitest/config";

/** Each file under strips/ stages some beats, and saves a strip of frames for each. */
export default defineConfig({
  test: { include: ["tools/screenshots/strips/*.ts"], testTimeout: 300_000, hookTimeout: 120_000 },
});
