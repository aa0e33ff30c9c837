import { env } from "node:process";
import { common } from "./jest.config.mjs";

export default {
  ...common,
  testMatch: ["<rootDir>/test/apply/**/*.test.ts"],
  globalSetup: "<rootDir>/test/apply/harness/global-setup.ts",
  globalTeardown: "<rootDir>/test/apply/harness/global-teardown.ts",
  maxWorkers: 3,
  // A story mostly waits for the provider's polling, so each worker runs several.
  maxConcurrency: Number(env.APPLY_CONCURRENCY ?? 4),
  testTimeout: 600_000,
};
