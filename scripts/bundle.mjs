// Builds dist/. tsc strips the types, and ncc packs each entry with its dependencies into a folder of its own.
// Every `import()` in the source becomes a chunk, which is loaded only when that line runs.
//   npm run bundle              builds what may have changed
//   npm run bundle -- --all     builds everything
import { execFileSync } from 'node:child_process'
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import ncc from '@vercel/ncc'
import { licenseTexts } from './licenses.mjs'
import { DIGEST_FILE, digestOfPaths, digestOfSources } from './sources.mjs'

/**
 * Each bundle goes to dist/<name>/index.js. A bundle may also have:
 * - `externals`: imports to leave out, each with the path to require in its place, such as another bundle's.
 * - `inputs`: the source files and folders that it is made from. It is then kept until they or a dependency change,
 *   which suits a bundle that is slow to build and holds little of our code.
 */
const BUNDLES = [
  { name: 'action', entry: 'action/main.js', externals: { './artifact-client.js': '../artifact/index.js' } },
  { name: 'artifact', entry: 'github/artifact-client.js', inputs: ['src/github/artifact-client.ts'] },
  { name: 'cli', entry: 'cli/main.js' },
]

// Not a temporary folder: ncc numbers modules by their path from the project, and the numbers end up in dist/.
const COMPILED = '.build'

function compileTypeScript() {
  const tsc = 'node_modules/typescript/bin/tsc'
  execFileSync(process.execPath, [tsc, '--noCheck', '--removeComments', '--outDir', COMPILED], { stdio: 'inherit' })
  cpSync('src/generated/validators.js', `${COMPILED}/generated/validators.js`)
}

/**
 * `@actions/core` imports an HTTP client for `getIDToken`, which we never call, and loading it slows every start.
 * ncc drops unused modules only from packages that declare `sideEffects: false`, so we bundle a copy that does.
 */
function allowTreeShaking(packageName) {
  const copy = `${COMPILED}/node_modules/${packageName}`
  cpSync(`node_modules/${packageName}`, copy, { recursive: true })
  const manifest = JSON.parse(readFileSync(`${copy}/package.json`, 'utf8'))
  writeFileSync(`${copy}/package.json`, JSON.stringify({ ...manifest, sideEffects: false }))
}

/** Returns the bundle's files, by name. */
async function build({ entry, externals = {} }) {
  const { code, assets, stats } = await ncc(resolve(COMPILED, entry), {
    externals,
    // CommonJS starts sooner than an ES module.
    esm: false,
    minify: true,
    cache: false,
    quiet: true,
  })
  const chunks = Object.entries(assets).map(([name, { source }]) => [name, source])
  return {
    ...Object.fromEntries(chunks),
    'index.js': code,
    'licenses.txt': licenseTexts(stats.compilation.fileDependencies),
    'package.json': '{"type":"commonjs"}\n',
  }
}

function replaceFolder(folder, files) {
  rmSync(folder, { recursive: true, force: true })
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content)
  }
}

async function update(bundle) {
  const folder = `dist/${bundle.name}`
  const digestFile = `${folder}/inputs.sha256`
  const digest = bundle.inputs && digestOfPaths('.', bundle.inputs)
  const isFresh = existsSync(digestFile) && readFileSync(digestFile, 'utf8') === digest
  if (isFresh && !process.argv.includes('--all')) return
  replaceFolder(folder, await build(bundle))
  if (digest) writeFileSync(digestFile, digest)
}

rmSync(COMPILED, { recursive: true, force: true })
try {
  compileTypeScript()
  allowTreeShaking('@actions/core')
  for (const bundle of BUNDLES) await update(bundle)
} finally {
  rmSync(COMPILED, { recursive: true, force: true })
}
chmodSync('dist/cli/index.js', 0o755)
writeFileSync(DIGEST_FILE, digestOfSources('.'))
