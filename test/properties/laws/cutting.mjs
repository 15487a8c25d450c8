import { deepStrictEqual, ok } from 'node:assert'
import { Refusal } from '../../../src/findings/finding.ts'
import { parseAllParts, splitIntoParts } from '../../../src/yaml/parts.ts'

/** A refusal of the input is returned as a value. Any other exception is rethrown. */
function attempt(work) {
  try {
    return { result: work() }
  } catch (thrown) {
    if (thrown instanceof Refusal) return { error: thrown.findings }
    throw thrown
  }
}

const pathsIn = (value) =>
  Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([step, item]) => [
    [step],
    ...pathsIn(item).map((path) => [step, ...path]),
  ])

/** Everything that can be read from a part, for comparing two ways of parsing it. */
function answers(part) {
  const { name, line } = part
  const { value, duplicateFields, at, commentAfter } = part.read()
  return {
    name,
    line,
    value,
    duplicateFields,
    places: [[], ...pathsIn(value)].map((path) => [at(...path), commentAfter(...path)]),
  }
}

const sourceOf = (text) => ({ file: 'file.yaml', text, line: 1 })
const parseWhole = (text, shape) => attempt(() => parseAllParts(sourceOf(text), shape).map(answers))

/** Checks that cutting gives what a whole parse gives, and says which way the file went. */
export function checkCutting({ text, shape }) {
  const whole = parseWhole(text, shape)
  const { result: all, error } = attempt(() => splitIntoParts(sourceOf(text), shape))
  const read = error ? [{ error }] : all.map((part) => ({ part, ...attempt(() => answers(part)) }))
  const [first, ...later] = read.filter((one) => one.error)
  const isCut = all?.[0]?.text !== undefined
  if (!first) deepStrictEqual({ result: read.map(({ result }) => result) }, whole)
  else if (!isCut) deepStrictEqual({ error }, whole)
  else {
    const isUnclosed = /is not closed/.test(first.error[0].message)
    ok(whole.error, 'Only a block is refused.')
    // A whole parse ranks several faults by kind, and looks into later blocks for a closing quote,
    // or for the value of a stray anchor or tag. The file up to the end of this block must then give the same error.
    const isOpen = isUnclosed || /\n[ \t]+[&!]/.test(first.part.text)
    const looksOn = later.length > 0 || isOpen
    const above = text.split('\n', first.part.line - 1).map((line) => `${line}\n`)
    const expected = looksOn ? parseWhole(above.join('') + first.part.text, shape) : whole
    deepStrictEqual({ error: first.error }, expected)
  }
  return `${isCut ? 'cut' : 'whole'}, ${first ? 'refused' : 'read'}`
}
