// Cutting a YAML file into blocks and parsing each gives the same as parsing the whole file.
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseAllParts, splitIntoParts } from '../../src/yaml/parts.ts'
import { damagedFile, soundFile, tokenSoup } from './generators/damage.mjs'
import { checkCutting } from './laws/cutting.mjs'
import { holds, tally } from './seeded.mjs'

const READ = ['cut, read', 'whole, read']
const REFUSED = ['cut, refused', 'whole, refused']

test.each([
  ['sound files', soundFile, 80, READ, REFUSED],
  ['damaged files', damagedFile, 200, [...READ, ...REFUSED], []],
  ['token soup', tokenSoup, 1500, [...READ, ...REFUSED], []],
])('cutting gives what a whole parse gives: %s', (_, files, runs, reached, never) => {
  const seen = tally()
  holds(
    fc.property(files, (file) => seen.add(checkCutting(file))),
    runs,
  )
  expect(seen.rarerThan(10, reached)).toEqual([])
  expect(seen.rarerThan(1, never)).toEqual(never)
})

describe.each([
  ['parts', splitIntoParts],
  ['wholeParts', parseAllParts],
])('%s', (_, split) => {
  const read = (text, shape) =>
    split({ file: 'file.yaml', text, line: 1 }, shape).map((part) => [part.line, part.read().at().line])

  test.each([
    ['-\n  a: 1\n-\n  a: 2\n', [1, 3]],
    ['# - no\n- # why\n  a:\n  - 1\n\n# - no\n- &x\n  a: |\n    - no\n-\n- b\n', [2, 7, 10, 11]],
    ['  -\n    - 1\n  -\n    - 2\n', [1, 3]],
    ['[\n a,\n b]', [2, 3]],
  ])('finds the entries of %j on the lines where they start', (text, lines) => {
    expect(read(text, 'entries')).toEqual(lines.map((line) => [line, line]))
  })

  test.each([
    ['a: { b: 1 }: \n', 1],
    ['a: b\n : c\nd: e\n', 2],
  ])('refuses the stray colon of %j', (text, line) => {
    const findings = [expect.objectContaining({ rule: 'yaml-syntax', line, message: 'This colon follows no name.' })]
    expect(() => read(text, 'keys')).toThrow(expect.objectContaining({ findings }))
  })

  test.each([
    ['#\0\na: 1\n', 'NUL'],
    ['--- #\0\na: 1\n', 'NUL'],
    ['a: 1\n... #\0\n', 'NUL'],
    ['a: 1\n...\n#\0\n', 'NUL'],
    ['a:\n\t\nb: 1\n', 'Tabs'],
    ['a: >- ---\nb: 1\n', 'not valid YAML'],
    ['a: | ...\nb: 1\n', 'YAML'],
  ])('refuses %j, whose fault is between blocks', (text, cause) => {
    expect(() => read(text, 'keys')).toThrow(cause)
  })
})

test('a block is read correctly where yaml misreads the whole file', () => {
  const values = (text, shape) =>
    splitIntoParts({ file: 'file.yaml', text, line: 1 }, shape).map((part) => part.read().value)
  expect(values('-\n#why\n  a\n- b\n', 'entries')).toEqual(['a', 'b'])
  expect(() => values('a: "x\\"\nb: "y"\n', 'keys')).toThrow('is not closed')
})
