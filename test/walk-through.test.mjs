// Follows docs/first-pull-request.md as a reader would. `npm run docs` writes its outputs.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CLEAN_ENV, Repository, scratch } from './support/repository.mjs'
import { CLI, PROJECT } from './support/runner.mjs'
import { MASTER, replace } from './support/sample.mjs'

const PAGE = join(PROJECT, 'docs/first-pull-request.md')

test('generated: the outputs of the walk-through', () => {
  const sample = new Repository(scratch())
  expect(spawnSync(process.execPath, [join(PROJECT, 'demo/sample.mjs'), sample.dir]).status).toBe(0)
  sample.git('config', 'user.name', 'sweep-matrix tests')
  sample.git('config', 'user.email', 'tests@example.com')
  const env = { ...CLEAN_ENV, NODE: process.execPath, CLI }
  let printed
  const follow = {
    yaml: (text) => expect(sample.read(MASTER)).toContain(text),
    diff: (text) => sample.write({ [MASTER]: replace(...text.match(/(?<=^[-+]).*/gm)) }),
    sh(text) {
      // The first block installs, which test/install.test.mjs does.
      if (text.startsWith('npm ')) return
      const script = `exec 2>&1; sweep-matrix() { "$NODE" "$CLI" "$@"; }\n${text}`
      printed = spawnSync('bash', ['-c', script], { cwd: sample.dir, env, encoding: 'utf8' }).stdout
    },
  }
  const page = readFileSync(PAGE, 'utf8').replace(/^```(\w+)\n(.*?)^```/gms, (block, language, text) => {
    if (language === 'text') return `\`\`\`text\n${printed.trimEnd()}\n\`\`\``
    follow[language](text)
    return block
  })
  expect(sample.git('status', '--porcelain')).toBe('')
  return expect(page).toMatchFileSnapshot(PAGE)
})
