// A tag such as `!!omap` is accepted or refused with its file, wherever it stands. It is never an internal error.
import { expect, test } from 'vitest'
import { planOf, validationOf } from '../support/in-memory.mjs'
import { CHANGELOG, OTHER_MASTER, POLICY, RUNNERS, SAMPLE, SETTINGS } from '../support/sample.mjs'

const TYPES = 'omap pairs set binary timestamp merge value str int float bool null map seq python/tuple'.split(' ')
const TAGS = [...TYPES.map((type) => `!!${type}`), '!', '!own', '!<tag:yaml.org,2002:omap>', '!a!b', '!%zz', '!!']
const FILES = {
  [OTHER_MASTER]: SAMPLE[OTHER_MASTER],
  [CHANGELOG]: SAMPLE[CHANGELOG],
  [RUNNERS]: 'labels:\n  h200: [h200-east_0]\n',
  [SETTINGS]: 'extra-fields:\n  row: [a]\n',
  'configs/ci-priority.yaml': POLICY.split('\n', 4).join('\n'),
  'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml': 'base:\n  list:\n    - a: 1\n',
}

/** The file with a tag at its top, and then before each of its names, values and items in turn. */
function* listTaggedTexts(text, tag) {
  for (const start of ['--- ', '%YAML 1.1\n--- ']) {
    for (const body of [text, '- a: 1\n', '? a\n', 'a\n']) yield `${start}${tag}\n${body}`
  }
  for (const { index } of text.matchAll(/(?<=^|:(?=\s)|- |\[)/g))
    yield `${text.slice(0, index)}${index ? ' ' : ''}${tag} ${text.slice(index)}`
}

// Every tag for the reader itself, and two that make nodes of other shapes for each kind of file.
test.each([
  ...TAGS.map((tag) => [tag, RUNNERS]),
  ...Object.keys(FILES).flatMap((file) => ['!!omap', '!!set'].map((tag) => [tag, file])),
])('%s in %s', async (tag, file) => {
  for (const text of listTaggedTexts(FILES[file], tag)) {
    expect((await planOf({ [file]: text })).rules, text).not.toContain('internal-error')
  }
})

test('a tag at the top is named', async () => {
  const { findings } = await validationOf({ [CHANGELOG]: '--- !!omap\n- a: 1\n' })
  expect(findings).toMatchObject([{ rule: 'yaml-syntax', file: CHANGELOG, message: 'YAML reads `!!omap` as a tag.' }])
})
