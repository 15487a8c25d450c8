// Writes the files that are generated from the code: the expected outputs of the rules' examples, the inputs in
// action.yml, the tables and examples in the docs, and the outputs in the walk-through.
//   npm run docs               all of them
//   npm run docs -- WORD...    only those whose path holds one of the words
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createViteServer } from 'vitest/node'

const words = process.argv.slice(2)
const isWanted = (path) => words.length === 0 || words.some((word) => path.includes(word))

// The generators import the TypeScript source, which Node 20 cannot load by itself.
const vite = await createViteServer({
  configFile: false,
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, ws: false, watch: null },
})
const { EXAMPLE_OUTPUTS, PAGES } = await vite.ssrLoadModule('/scripts/docs/generated-files.mjs')

// The outputs come first, because the rules page quotes them.
for (const [path, generate] of Object.entries({ ...EXAMPLE_OUTPUTS, ...PAGES })) {
  if (!isWanted(path)) continue
  try {
    const text = await generate()
    if (existsSync(path) && readFileSync(path, 'utf8') === text) continue
    writeFileSync(path, text)
    console.log(`Wrote ${path}`)
  } catch (error) {
    console.error(`Could not generate ${path}: ${error.message}`)
    process.exitCode = 1
  }
}
await vite.close()
