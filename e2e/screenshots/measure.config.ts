import { defineConfig } from 'vitest/config';

/** Measuring takes minutes and asserts nothing, so `npm test` leaves it out. */
export default defineConfig({
  test: { include: ['e2e/screenshots/measure.ts'], testTimeout: 3_600_000, disableConsoleIntercept: true },
});
