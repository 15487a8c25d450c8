// Follows the walk-through as a reader would, and puts what each command prints into the `text` block after it.
import { execFileSync, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { CLEAN_ENV, Repository } from '../../test/support/repository.mjs'
import { assertFreshBundle, CLI, PROJECT } from '../../test/support/runner.mjs'
import { MASTER, replace } from '../../test/support/sample.mjs'

const CODE_BLOCK = /^```(\w+)\n(.*?)^```/gms

function createSample() {
  const sample = new Repository()
  execFileSync(process.execPath, [join(PROJECT, 'demo/sample.mjs'), sample.dir])
  sample.git('config', 'user.name', 'sweep-matrix tests')
  sample.git('config', 'user.email', 'tests@example.com')
  return sample
}

function runCommands(sample, commands) {
  const script = `exec 2>&1; sweep-matrix() { "$NODE" "$CLI" "$@"; }\n${commands}`
  const env = { ...CLEAN_ENV, NODE: process.execPath, CLI }
  return spawnSync('bash', ['-c', script], { cwd: sample.dir, env, encoding: 'utf8' }).stdout
}

export function withCommandOutputs(page) {
  assertFreshBundle()
  const sample = createSample()
  let printed = ''
  const updated = page.replace(CODE_BLOCK, (block, language, text) => {
    switch (language) {
      case 'text':
        return `\`\`\`text\n${printed.trimEnd()}\n\`\`\``
      case 'yaml':
        if (!sample.read(MASTER).includes(text)) throw new Error(`The sample's master file lacks:\n${text}`)
        return block
      case 'diff': {
        const [removed, added] = text.match(/(?<=^[-+]).*/gm)
        sample.write({ [MASTER]: replace(removed, added) })
        return block
      }
      case 'sh':
        // The first block installs the package, which has a test of its own.
        if (!text.startsWith('npm ')) printed = runCommands(sample, text)
        return block
      default:
        throw new Error(`A block of ${language} cannot be followed.`)
    }
  })
  if (sample.git('status', '--porcelain') !== '') throw new Error('The walk-through leaves uncommitted changes.')
  return updated
}
