import { common } from "./jest.config.mjs";

export default {
  ...common,
  testMatch: ["<rootDir>/test/apply/**/*.test.ts"],
  globalSetup: "<rootDir>/test/apply/harness/global-setup.ts",
  globalTeardown: "<rootDir>/test/apply/harness/global-teardown.ts",
  maxWorkers: 3,
  // The harness limits how many stories run at a time, and how long each may take.
  maxConcurrency: 1000,
  testTimeout: 1_200_000,
};
