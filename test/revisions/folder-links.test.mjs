// A symbolic link to a folder is followed in a commit, as it is on the node that runs the job.
import { expect, test } from 'vitest'
import { compareSnapshots } from '../../src/revisions/snapshot.ts'
import { snapshotOf, sweepOf } from '../support/in-memory.mjs'
import { SAMPLE, SINGLE } from '../support/sample.mjs'

const FILES = { 'real/a.sh': 'a', 'real/deep/b.sh': 'b', 'other/a.sh': 'other', 'to/link': { linkTo: '../real/' } }

test('files are found, listed and read through the link', async () => {
  const revision = await snapshotOf({ ...FILES, chain: { linkTo: 'to/link/deep' } })
  expect({
    has: revision.has('to/link/deep'),
    list: revision.list('to/link'),
    walk: revision.walk('to/link'),
    target: revision.resolveLink('chain/b.sh'),
    text: String(await revision.read('chain/b.sh')),
  }).toEqual({
    has: true,
    list: ['a.sh'],
    walk: ['to/link/a.sh', 'to/link/deep/b.sh'],
    target: 'real/deep/b.sh',
    text: 'b',
  })
})

test.each(['link', 'link/deeper', '/real', '../real'])('a link to %s leads nowhere', async (linkTo) => {
  const revision = await snapshotOf({ ...FILES, link: { linkTo } })
  expect([revision.has('link'), revision.has('link/a.sh'), revision.walk('link')]).toEqual([false, false, []])
})

test.each([
  ['an edit', { 'real/a.sh': 'new' }, ['real/a.sh', 'to/link/a.sh']],
  ['a new target', { 'to/link': { linkTo: '../other' } }, ['to/link', 'to/link/a.sh', 'to/link/deep/b.sh']],
])('%s affects the paths that lead through the link', async (_, edits, affectedPaths) => {
  const comparison = compareSnapshots(await snapshotOf(FILES), await snapshotOf({ ...FILES, ...edits }))
  expect(comparison.affectedPaths).toEqual(affectedPaths)
})

test('links that multiply the files past the limit are refused', async () => {
  const links = Array.from({ length: 500 }, (_, index) => [`link${index}`, { linkTo: '.' }])
  const revision = await snapshotOf(Object.fromEntries(links))
  expect(() => compareSnapshots(revision, revision)).toThrow(
    expect.objectContaining({ findings: [expect.objectContaining({ rule: 'limit' })] }),
  )
})

test('an edited script in a linked folder selects its key', async () => {
  const moved = Object.entries(SAMPLE).map(([path, text]) => [
    path.replace('benchmarks/single_node/', 'scripts/'),
    text,
  ])
  const base = { ...Object.fromEntries(moved), 'benchmarks/single_node': { linkTo: '../scripts' } }
  const script = 'scripts/fixed_seq_len/heron_fp8_h200.sh'
  const outcome = await sweepOf(base, { ...base, [script]: `${base[script]}echo done\n` }, { select: ['scripts'] })
  expect(outcome.keys).toEqual([SINGLE])
  expect(outcome.findings.map(({ rule }) => rule)).not.toContain('missing-script')
})

test('a config folder that moves and leaves a link behind hides nothing', async () => {
  const old = Object.entries(SAMPLE).map(([path, text]) => [path.replace(/^configs\//, '.github/configs/'), text])
  const outcome = await sweepOf(Object.fromEntries(old), { ...SAMPLE, '.github/configs': { linkTo: '../configs' } })
  expect({ keys: outcome.keys, findings: outcome.findings }).toEqual({ keys: [], findings: [] })
})
