// Builds dist/: one bundle for the action, one for the command line.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import ncc from '@vercel/ncc'

// Node would print the line that threw, which in ncc is megabytes long.
process.on('uncaughtException', ({ message }) => {
  console.error(message)
  process.exit(1)
})

rmSync('dist', { recursive: true, force: true })
for (const name of ['action', 'cli']) {
  const options = {
    minify: true,
    license: 'licenses.txt',
    cache: false,
    quiet: true,
    transpileOnly: true,
    target: 'es2022',
  }
  const { code, assets } = await ncc(resolve(`src/${name}/main.ts`), options)
  mkdirSync(`dist/${name}`, { recursive: true })
  writeFileSync(`dist/${name}/index.js`, code, { mode: name === 'cli' ? 0o755 : 0o644 })
  for (const [file, { source }] of Object.entries(assets)) writeFileSync(`dist/${name}/${file}`, source)
}
