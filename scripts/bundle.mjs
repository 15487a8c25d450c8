// Builds dist/: one bundle for the action, one for the command line.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { build } from 'rolldown'
import { DIGEST_FILE, digestOfSources } from './sources.mjs'

const OPTIONS = {
  platform: 'node',
  transform: { target: 'node20' },
  // yaml's build for Node reads process.env for every token, a tenth of its time. Its other build is the same code.
  resolve: { alias: { yaml: resolve('node_modules/yaml/browser/index.js') } },
  // @actions/core brings an HTTP client that none of our calls to it uses, and that takes 50 ms to load.
  treeshake: { moduleSideEffects: (id) => !id.includes('node_modules') },
}

/** One character past Latin-1 makes Node hold and scan the whole bundle at two bytes each. */
const inAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

function licensesOf(chunks) {
  const ids = chunks.flatMap(({ modules }) => Object.keys(modules))
  const folders = new Set(
    ids.flatMap((id) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/')) ?? []),
  )
  const texts = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
    const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one))
    return `${name}\n${license}\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`
  })
  return texts.join('\n\n')
}

rmSync('dist', { recursive: true, force: true })
for (const name of ['action', 'cli']) {
  const dir = `dist/${name}`
  // CommonJS starts 10 ms sooner.
  const output = { dir, format: 'cjs', minify: true, dynamicImportInCjs: false, chunkFileNames: '[name].js' }
  const { output: chunks } = await build({ ...OPTIONS, input: { index: `src/${name}/main.ts` }, output })
  for (const { fileName, code } of chunks) writeFileSync(`${dir}/${fileName}`, inAscii(code))
  writeFileSync(`${dir}/licenses.txt`, licensesOf(chunks))
  writeFileSync(`${dir}/package.json`, '{"type":"commonjs"}\n')
}
chmodSync('dist/cli/index.js', 0o755)
writeFileSync(DIGEST_FILE, digestOfSources('.'))
