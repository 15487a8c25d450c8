import { deepStrictEqual, ok } from 'node:assert'
import { Refusal } from '../../../src/findings/finding.ts'
import { parts, wholeParts } from '../../../src/yaml/parts.ts'

/** Anything but a refusal is thrown on. */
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

/** All that a part can be asked. */
function answers({ name, line, read }) {
  const { value, repeats, at, commentAfter } = read()
  return {
    name,
    line,
    value,
    repeats,
    places: [[], ...pathsIn(value)].map((path) => [at(...path), commentAfter(...path)]),
  }
}

const sourceOf = (text) => ({ file: 'file.yaml', text, line: 1 })
const parseWhole = (text, shape) => attempt(() => wholeParts(sourceOf(text), shape).map(answers))

/**
 * After a margin comment that stands between a name and its value, yaml's lexer forgets how far the value must be
 * indented. A whole parse then runs on into the next block, so it is nothing to compare with.
 */
const MISLEADS_YAML = /\n(?:#[^ \t\n].*|\n#.*)(?:\n[ \t]*(?:#.*)?)*\n +(?![ #]|- |[\w"'<-]+ ?:\s)/

/** Where a quotation is never closed, yaml takes an escaped quote at the end of a line for its end. */
const SEEMS_CLOSED = /(?:\\"|'')(?:\n|$)/

/** Checks that cutting gives what a whole parse gives, and says which way the file went. */
export function checkCutting({ text, shape }) {
  const whole = parseWhole(text, shape)
  const { result: all, error } = attempt(() => parts(sourceOf(text), shape))
  const read = error ? [{ error }] : all.map((part) => ({ part, ...attempt(() => answers(part)) }))
  const [first, ...later] = read.filter((one) => one.error)
  const isCut = all?.[0]?.text !== undefined
  if (isCut && MISLEADS_YAML.test(text)) return 'not compared'
  if (!first) deepStrictEqual({ result: read.map(({ result }) => result) }, whole)
  else if (!isCut) deepStrictEqual({ error }, whole)
  else {
    const isUnclosed = /closing .quote/.test(first.error[0].message)
    if (isUnclosed && SEEMS_CLOSED.test(text)) return 'not compared'
    ok(whole.error, 'Only a block is refused.')
    // A whole parse ranks several faults by kind, and looks into later blocks for a closing quote,
    // or for the value of a stray anchor or tag. The file up to the end of this block must then give the same error.
    const isOpen = isUnclosed || /\n[ \t]+[&!]/.test(first.part.text)
    const looksOn = later.length > 0 || isOpen
    const above = text.split('\n', first.part.line - 1).map((line) => `${line}\n`)
    const expected = looksOn ? parseWhole(above.join('') + first.part.text, shape) : whole
    // It also blames any syntax error on a tab, even a harmless one in another block.
    const blamesTab = expected.error?.[0].rule === 'tab-indent' && text.replace(first.part.text, '').includes('\t')
    if (!blamesTab) deepStrictEqual({ error: first.error }, expected)
  }
  return `${isCut ? 'cut' : 'whole'}, ${first ? 'refused' : 'read'}`
}
