import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.mjs'],
    maxWorkers: '100%',
    globalSetup: 'test/support/global-setup.mjs',
    // Most tests start git and the bundle several times. This only ends one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
