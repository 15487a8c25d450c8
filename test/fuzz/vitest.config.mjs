import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['test/fuzz/*.fuzz.mjs'], testTimeout: 0, fileParallelism: false, disableConsoleIntercept: true },
})
