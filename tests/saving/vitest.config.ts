import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["tests/saving/saveWorlds.ts"], testTimeout: 300_000 } });
