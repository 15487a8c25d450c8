// Which files a script's text names.
import { expect, test } from 'vitest'
import { NamedFiles } from '../../src/reuse/named-files.ts'
import { snapshotOf } from '../support/in-memory.mjs'

const FILES = { 'a/lib.sh': '', 'b/lib.sh': '', 'b/c/lib.sh': '', 'tool.py': '', 'perf-changelog.yaml': '' }
const open = async (files = FILES) => new NamedFiles(await snapshotOf(files), new Set(['perf-changelog.yaml']))

test.each([
  ['source lib.sh', ['a/lib.sh', 'b/lib.sh', 'b/c/lib.sh']],
  ['source "$ROOT/b/lib.sh"', ['b/lib.sh']],
  ['source /workspace/b/c/lib.sh', ['b/c/lib.sh']],
  ['python3 "$TOOLS"/tool.py --fast', ['tool.py']],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is bash.
  ['python3 ${TOOL:-tool.py}', ['tool.py']],
  ['python3 other_tool.py', []],
  ['# python3 tool.py', []],
  ['serve # see tool.py', []],
  ['echo "step #1"; python3 tool.py', ['tool.py']],
  ['echo $#; python3 tool.py', ['tool.py']],
  ['#SBATCH --prolog=a/lib.sh', ['a/lib.sh']],
  ['cat perf-changelog.yaml', []],
])('%s names %j', async (text, expected) => {
  expect((await open()).findIn(text)).toEqual(expected)
})

test('names are followed through shell and Slurm files only, and a cycle ends', async () => {
  const files = await open({
    'run.sh': 'sbatch job.slurm',
    'job.slurm': 'python3 client.py; bash run.sh',
    'client.py': 'open("data.json")',
    'data.json': '{}',
  })
  expect([...(await files.follow(['run.sh']))]).toEqual(['run.sh', 'job.slurm', 'client.py'])
})
