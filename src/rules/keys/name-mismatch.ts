// Catches a key whose name says one thing and whose fields say another, such as `dsr1-fp8-…` with `precision: fp4`.
// That is common when a key is copied. The fields decide what runs, so the sweep would measure the wrong thing.

import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Masters } from '../../keys/masters.js'
import { peekField } from '../../launch/peek-field.js'
import { getRunnerHardware } from '../../project/runners.js'
import { groupBy, memoizeWeakly } from '../../values.js'
import { report, warning } from '../rule.js'
import type { Scope } from '../scope.js'
import { listWrittenKeys, readWrittenKey, type WrittenKey } from './written-keys.js'

/** It finds `fp4` in `nvfp4` and `mxfp4` too, so those count as one precision. */
const PRECISION = /fp4|fp8|fp16|bf16|int4|int8/g
/** Letters and then digits, as in `fp8` or `nvfp4`. Other words of a key's name are not searched for a precision. */
const PRECISION_LIKE_WORD = /^[a-z]+\d+$/
/** Such as `h200`, `gb300`, `mi355x` and `rtx6000pro`. */
const GPU_NAME = /^(?:[abh]|g[bh])\d00$|^mi\d{3}x$|^rtx\d+\w*$/
const ENGINE_NAME = /^(?:vllm|sglang|trt|trtllm|atom|tilert|tokenspeed)$/

const CORRECT_OR_RENAME = 'Correct the field, or rename the key.'

const splitIntoWords = (name: string): string[] => name.toLowerCase().split(/[-_]/)
const findPrecisions = (text: string): string[] => text.toLowerCase().match(PRECISION) ?? []
const findGpus = (words: string[]): string[] => words.filter((word) => GPU_NAME.test(word))

function findEngines(words: string[]): string[] {
  const engines = words.filter((word) => ENGINE_NAME.test(word))
  return engines.map((engine) => (engine === 'trtllm' ? 'trt' : engine))
}

/** Two lists disagree if both name something, and they have nothing in common. */
function disagree(first: string[], second: string[]): boolean {
  return first.length > 0 && second.length > 0 && !first.some((word) => second.includes(word))
}

function* checkNameAgainstFields({ key, fields, workerHardware, content }: WrittenKey): Iterable<Report> {
  const words = splitIntoWords(key)
  // Prefill and decode workers may run on other hardware than the runner's, and the name may say any of them.
  const hardwareNames = [fields.runner, ...workerHardware]
  const hardware = hardwareNames.map((name) => getRunnerHardware(name.toLowerCase()))
  const precisionsInName = words.filter((word) => PRECISION_LIKE_WORD.test(word)).flatMap(findPrecisions)
  const comparisons = [
    { field: 'precision', inName: precisionsInName, inField: findPrecisions(fields.precision) },
    { field: 'runner', inName: findGpus(words), inField: findGpus(hardware) },
    { field: 'framework', inName: findEngines(words), inField: findEngines(splitIntoWords(fields.framework)) },
  ] as const

  for (const { field, inName, inField } of comparisons) {
    if (!disagree(inName, inField)) continue
    const message = say`The name says ${inName}, and ${field} is ${fields[field]}. The field is what runs, and what results are filed under.`
    yield report(content.at(field), message, CORRECT_OR_RENAME, { group: field })
  }
}

const withoutPunctuation = (prefix: string): string => prefix.toLowerCase().replace(/[^a-z\d]/g, '')

/** The `model-prefix` of every key, grouped by its letters and digits. For speed, few keys are parsed for it. */
const groupPrefixes = memoizeWeakly((masters: Masters) => {
  const prefixes = Array.from(
    masters.keys.values(),
    ([part]) => peekField(part.text ?? '', 'model-prefix') ?? readWrittenKey(part)?.fields['model-prefix'] ?? '',
  )
  return groupBy(prefixes.filter(Boolean), withoutPunctuation)
})

/** Of the head's spellings of a prefix, the one that most keys had before the change, else that most have now. */
function findUsualSpelling(prefix: string, { catalogue, change }: Scope): string {
  const listSpellings = (masters: Masters): string[] => groupPrefixes(masters).get(withoutPunctuation(prefix)) ?? []
  const atHead = listSpellings(catalogue.masters)
  if (atHead.every((spelling) => spelling === prefix)) return prefix
  const atBase = change
    ? listSpellings(change.baseCatalogue.masters).filter((spelling) => atHead.includes(spelling))
    : []
  const spellings = [...groupBy(atBase.length > 0 ? atBase : atHead, (spelling) => spelling).values()]
  return spellings.sort((a, b) => b.length - a.length)[0]?.[0] ?? prefix
}

function* checkModelPrefix({ key, fields, content: { at } }: WrittenKey, scope: Scope): Iterable<Report> {
  const prefix = fields['model-prefix']
  const usualSpelling = findUsualSpelling(prefix, scope)
  if (usualSpelling !== prefix) {
    const message = say`${'model-prefix'} is ${prefix}, and other keys write ${usualSpelling}. The results will be filed under another model.`
    yield report(at('model-prefix'), message, 'Spell it the same in all of them.', { group: 'prefix-spelling' })
    return
  }

  const startsWithPrefix = key.toLowerCase().startsWith(prefix.toLowerCase())
  // `glm5.1-…` starts with `glm5`, but is another model.
  const isOtherVersion = /^\.\d/.test(key.slice(prefix.length))
  if (startsWithPrefix && !isOtherVersion) return
  const message = say`The name does not start with its ${'model-prefix'}, ${prefix}, which chooses the script and files the results.`
  yield report(at('model-prefix'), message, CORRECT_OR_RENAME, { group: 'model-prefix' })
}

function* checkModelPrecision({ fields, content: { at } }: WrittenKey): Iterable<Report> {
  if (!disagree(findPrecisions(fields.model), findPrecisions(fields.precision))) return
  const message = say`${fields.model} is another precision than ${fields.precision}, which its results will be filed under.`
  yield report(at('model'), message, say`Correct ${'model'} or ${'precision'}.`, { group: 'model' })
}

export const nameMismatch = warning({
  name: 'name-mismatch',
  about:
    "A key's name says another precision, GPU, engine or model prefix than its fields, its model says another precision, or its `model-prefix` differs from other keys' only by punctuation.",
  *check(scope) {
    for (const written of listWrittenKeys(scope)) {
      yield* checkNameAgainstFields(written)
      yield* checkModelPrefix(written, scope)
      yield* checkModelPrecision(written)
    }
  },
})
