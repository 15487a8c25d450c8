// Finds a single-node script that always starts several replicas of the model, and so uses more GPUs than a row states.
// It is one of the checks of `gpu-count`.

import type { Report } from '../../findings/finding.js'
import { count, say } from '../../findings/text.js'
import { countRecipeGpus, type Recipe } from '../../keys/recipe.js'
import { groupAssignmentsByName } from '../../launch/script.js'
import type { Script, Word } from '../../launch/script-facts.js'
import { report } from '../rule.js'
import { listArgumentLists, type ScriptUse } from './in-scope.js'

const DATA_PARALLEL_FLAG = /^(?:--data[-_]parallel[-_]size|--dp[-_]size|--?dp)(?:=|$)/
const TENSOR_PARALLEL_FLAG = /^(?:--tensor[-_]parallel[-_]size|--tp[-_]size|--?tp)(?:=|$)/
/** With this flag, the data-parallel ranks share the tensor-parallel GPUs. */
const DP_ATTENTION_FLAG = /^--enable[-_]dp[-_]attention$/
/** `$TP` or `${TP}`. Captures the name. */
const WHOLE_VARIABLE = /^\$\{?(\w+)\}?$/

interface FlagValue {
  flag: Word
  /** A number or a variable, such as `4` or `$TP`. */
  value: string
}

/** Replaces a variable with its value, if the script always gives it the same one. Undefined if it may have several. */
function resolveValue(text: string, script: Script): string | undefined {
  const name = WHOLE_VARIABLE.exec(text)?.[1]
  if (!name) return text
  if (!script.setVariables.has(name)) return `$${name}`
  const [only, ...others] = groupAssignmentsByName(script).get(name) ?? []
  return only && others.length === 0 && !only.isConditional ? only.words[0]?.text : undefined
}

/** A flag's value, if the script has the flag once and outside any branch. Otherwise it may differ from row to row. */
function findCertainValue(flagPattern: RegExp, script: Script): FlagValue | undefined {
  const found = listArgumentLists(script).flatMap((words) =>
    words.flatMap((flag, index) => (flagPattern.test(flag.text) ? { flag, next: words[index + 1] } : [])),
  )
  const [only, ...others] = found
  if (!only || others.length > 0 || only.flag.isConditional) return undefined
  const attachedValue = only.flag.text.replace(flagPattern, '')
  const value = resolveValue(attachedValue || (only.next?.text ?? ''), script)
  return value === undefined ? undefined : { flag: only.flag, value }
}

export function* checkDataParallelSize({ script, recipes, at }: ScriptUse): Iterable<Report> {
  const dataParallel = findCertainValue(DATA_PARALLEL_FLAG, script)
  const replicas = Number(dataParallel?.value)
  if (!dataParallel || !(replicas > 1) || script.options.some(({ name }) => DP_ATTENTION_FLAG.test(name))) return

  const tensorParallel = findCertainValue(TENSOR_PARALLEL_FLAG, script)?.value
  // A replica of unknown size has at least one GPU.
  const countNeededGpus = ({ fields }: Recipe): number =>
    replicas * (Number(tensorParallel === '$TP' ? fields.tp : tensorParallel) || 1)
  const tooSmall = recipes.find(
    (recipe) => !recipe.config.multinode && countNeededGpus(recipe) > countRecipeGpus(recipe),
  )
  if (!tooSmall) return

  const stated = count(countRecipeGpus(tooSmall), 'GPU')
  const message = `A data-parallel size of ${replicas} needs ${countNeededGpus(tooSmall)} GPUs, and the row states ${stated}. The job will not start, or its throughput will be divided by too few.`
  const fix = say`Let the row's ${'tp'} count all the GPUs, and work out the script's sizes from ${'$TP'}.`
  const place = { ...at(dataParallel.flag.line), key: tooSmall.config.key }
  yield report(place, message, fix, { group: 'data-parallel-size', related: [tooSmall.row.at()] })
}
