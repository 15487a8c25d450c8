import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Repository } from '../support/repository.mjs'
import { PROJECT } from '../support/runner.mjs'

function checkImports(files) {
  const { dir } = new Repository().write(files)
  const script = join(PROJECT, 'scripts/check-imports.mjs')
  const { status, stderr } = spawnSync(process.execPath, [script], { cwd: dir, encoding: 'utf8' })
  return { status, problems: stderr.split('\n').filter(Boolean) }
}

test('passes imports that go down the folder order, or stay in a folder', () => {
  const result = checkImports({
    'src/values.ts': "// import { main } from './cli/main.js'\nimport { parse } from 'yaml'",
    'src/keys/row.ts': "import { distinct } from '../values.js'",
    'src/keys/config.ts': "import './row.js'\nimport '../values.js'",
    'src/cli/main.ts': "import type { Config } from '../keys/config.js'",
  })
  expect(result).toEqual({ status: 0, problems: [] })
})

test('fails on a cycle, even one that is closed by an import of a type', () => {
  const result = checkImports({
    'src/keys/a.ts': "import { b } from './b.js'",
    'src/keys/b.ts': "export { c } from './c.js'",
    'src/keys/c.ts': "import type { A } from './a.js'",
  })
  expect(result).toEqual({ status: 1, problems: ['Import cycle: keys/a.ts -> keys/b.ts -> keys/c.ts -> keys/a.ts'] })
})

test('fails on each form of import that goes up the folder order, and on a folder that is not in it', () => {
  const result = checkImports({
    'src/keys/lazy.ts': "const load = () => import('../rules/list.js')",
    'src/keys/types.ts': "import type { Options } from '../options.js'",
    'src/misc/helper.ts': '',
    'src/values.ts': "import {\n  RULES,\n} from './rules/list.js'",
  })
  expect(result).toEqual({
    status: 1,
    problems: [
      expect.stringContaining('src/keys/lazy.ts imports rules/list.ts'),
      expect.stringContaining('src/keys/types.ts imports options.ts'),
      expect.stringContaining('add "misc" to FOLDER_ORDER'),
      expect.stringContaining('src/values.ts imports rules/list.ts'),
    ],
  })
})
