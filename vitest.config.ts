import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'e2e/**/*.test.ts'],
    globalSetup: ['e2e/support/servers-setup.ts'],
    setupFiles: ['e2e/support/seed.ts'],
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
