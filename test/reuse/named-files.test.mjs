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

test.each([
  ['client --prompts "data/long prompts.json"', ['data/long prompts.json']],
  ['client --prompts data/long\\ prompts.json', ['data/long prompts.json']],
  ['cp tuned/E=8,N=64.json /opt', ['tuned/E=8,N=64.json']],
  ['serve # with E=8,N=64.json', []],
])('%s names %j, although that is not one word', async (text, expected) => {
  expect((await open({ 'data/long prompts.json': '', 'tuned/E=8,N=64.json': '' })).findIn(text)).toEqual(expected)
})

test.each([
  ['site.env', 'CLIENT=client.py', true],
  ['common', '#!/bin/bash\npython3 client.py', true],
  ['NOTICE', 'See client.py', false],
])('whether %s with %j is a shell file', async (path, text, expected) => {
  const files = await open({ [path]: text, 'client.py': '' })
  expect((await files.follow([path])).has('client.py')).toBe(expected)
})
