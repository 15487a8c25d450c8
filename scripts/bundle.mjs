// Builds dist/: one bundle for the action, one for the command line.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import ncc from '@vercel/ncc'
import { DIGEST_FILE, digestOfSources } from './sources.mjs'

// Node would print the line that threw, which in ncc is megabytes long.
process.on('uncaughtException', ({ message }) => {
  console.error(message)
  process.exit(1)
})

const OPTIONS = {
  minify: true,
  license: 'licenses.txt',
  cache: false,
  quiet: true,
  transpileOnly: true,
  target: 'es2022',
}

/** One character past Latin-1 makes Node hold and scan the whole bundle at two bytes each. */
const inAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

// The action must be ESM, as @actions/core is. The command line need not be, and so starts 10 ms sooner.
const TYPES = { action: 'module', cli: 'commonjs' }

const files = new Map([[DIGEST_FILE, digestOfSources('.')]])
for (const [name, type] of Object.entries(TYPES)) {
  const { code, assets } = await ncc(resolve(`src/${name}/main.ts`), { ...OPTIONS, esm: type === 'module' })
  files.set(`dist/${name}/index.js`, inAscii(code))
  for (const [file, { source }] of Object.entries(assets)) files.set(`dist/${name}/${file}`, source)
  files.set(`dist/${name}/package.json`, `${JSON.stringify({ type })}\n`)
}

rmSync('dist', { recursive: true, force: true })
for (const [path, source] of files) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, source, { mode: path === 'dist/cli/index.js' ? 0o755 : 0o644 })
}
