import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.mjs'],
    // Some files mostly wait, for a retry or a timeout.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    coverage: { include: ['src/**/*.ts'], exclude: ['src/generated/**'] },
    globalSetup: 'test/support/global-setup.mjs',
    // Most tests start git and the bundle several times. This only ends one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
