// Finds a single-node script that always starts several replicas of the model, and so uses more GPUs than a row states.
// It is one of the checks of `gpu-count`.

import type { Report } from '../../findings/finding.js'
import { count, say } from '../../findings/text.js'
import type { Catalogue } from '../../keys/catalogue.js'
import { countRecipeGpus, type Recipe } from '../../keys/recipe.js'
import { groupAssignmentsByName, usesVariable } from '../../launch/script.js'
import type { Script, Word } from '../../launch/script-facts.js'
import { report } from '../rule.js'
import { listArgumentLists, type ScriptUse } from './in-scope.js'
import { findNamesSetNowhere, omitJobVariables } from './variable-sources.js'

const DATA_PARALLEL_FLAG = /^(?:--data[-_]parallel[-_]size|--dp[-_]size|--?dp)(?:=|$)/
const TENSOR_PARALLEL_FLAG = /^(?:--tensor[-_]parallel[-_]size|--tp[-_]size|--?tp)(?:=|$)/
/** With this flag, the data-parallel ranks share the tensor-parallel GPUs. */
const DP_ATTENTION_FLAG = /^--enable[-_]dp[-_]attention$/
/** `$TP`, `${TP}`, `${TP:-8}` or `${TP:=8}`. Captures the name, and the default if there is one. */
const WHOLE_VARIABLE = /^\$\{?(\w+)(?::?[-=](\d+))?\}?$/

type Argument = Pick<Word, 'text' | 'line' | 'isConditional'>

interface Flag extends Argument {
  /** A number or a variable, such as `4` or `$TP`. */
  value: string
  /** The arguments of its command, array or string. */
  neighbours: Argument[]
}

/** A quoted string may hold several flags, or a whole command line. */
function splitWord(word: Word): Argument[] {
  const { text, line } = word
  // The flags may be inside an expansion, as in `${WIDE:+--tp 1 --dp 8}`.
  const isConditional = word.isConditional || !word.pieces.some((piece) => piece?.includes('-'))
  return text.split('\n').flatMap((lineText, index) => {
    const texts = lineText.replace(/["']/g, '').match(/[^\s\\]+/g) ?? []
    return texts.map((piece) => ({ text: piece, line: line + index, isConditional }))
  })
}

/** The arguments of each command, array, and string that the script reads. */
function listArguments(script: Script): Argument[][] {
  const strings = script.assignments.filter(({ name, isArray }) => !isArray && usesVariable(script, name))
  return [...listArgumentLists(script), ...strings.map(({ words }) => words)].map((words) => words.flatMap(splitWord))
}

/** The values that the script gives a variable, as in `DP=4` or `: "${DP:=4}"`. */
function listAssignedValues(name: string, script: Script): Word[] {
  const assignments = groupAssignmentsByName(script).get(name) ?? []
  const defaults = script.commands.flat().filter(({ text }) => text.startsWith(`\${${name}:=`))
  return [...assignments.flatMap(({ words }) => words), ...defaults]
}

/** What a text such as `$DP` always stands for: a number, or a variable of the job. Undefined if that may vary. */
async function resolveValue(text: string, use: ScriptUse, catalogue: Catalogue): Promise<string | undefined> {
  const [, variable] = WHOLE_VARIABLE.exec(text) ?? []
  let value = text
  if (variable && use.script.setVariables.has(variable)) {
    const [only, ...others] = listAssignedValues(variable, use.script)
    if (!only || others.length > 0 || only.isConditional) return undefined
    value = only.text
  }
  const [, name, fallback] = WHOLE_VARIABLE.exec(value) ?? []
  if (!name) return value
  // A default counts only if nothing sets the variable.
  if (!fallback || (name !== variable && use.script.setVariables.has(name))) return `$${name}`
  const unsetNames = await findNamesSetNowhere(omitJobVariables([name], use, catalogue), use, catalogue)
  return unsetNames.length > 0 ? fallback : `$${name}`
}

/** The flag, if it appears once and outside any branch. Otherwise its value may differ from row to row. */
function findCertainFlag(pattern: RegExp, lists: Argument[][]): Flag | undefined {
  const [only, ...others] = lists.flatMap((neighbours) =>
    neighbours.flatMap((flag, index) => {
      if (!pattern.test(flag.text)) return []
      return { ...flag, value: flag.text.replace(pattern, '') || (neighbours[index + 1]?.text ?? ''), neighbours }
    }),
  )
  return only && others.length === 0 && !only.isConditional ? only : undefined
}

export async function* checkDataParallelSize(use: ScriptUse, catalogue: Catalogue): AsyncIterable<Report> {
  const { script, at } = use
  const recipes = use.recipes.filter(({ config }) => !config.multinode)
  if (recipes.length === 0 || script.options.some(({ name }) => DP_ATTENTION_FLAG.test(name))) return
  const lists = listArguments(script)
  const dataParallel = findCertainFlag(DATA_PARALLEL_FLAG, lists)
  if (!dataParallel) return
  const replicas = Number(await resolveValue(dataParallel.value, use, catalogue))
  if (!(replicas > 1)) return

  // Another command, such as the client's, may have this flag too.
  const tensorParallel =
    findCertainFlag(TENSOR_PARALLEL_FLAG, [dataParallel.neighbours]) ?? findCertainFlag(TENSOR_PARALLEL_FLAG, lists)
  const replicaSize = tensorParallel && (await resolveValue(tensorParallel.value, use, catalogue))
  // A replica of unknown size has at least one GPU.
  const countNeededGpus = ({ fields }: Recipe): number =>
    replicas * (Number(replicaSize === '$TP' ? fields.tp : replicaSize) || 1)
  const tooSmall = recipes.find((recipe) => countNeededGpus(recipe) > countRecipeGpus(recipe))
  if (!tooSmall) return

  const stated = count(countRecipeGpus(tooSmall), 'GPU')
  const message = `A data-parallel size of ${replicas} needs ${countNeededGpus(tooSmall)} GPUs, and the row states ${stated}. The job will not start, or its throughput will be divided by too few.`
  const fix = say`Let the row's ${'tp'} count all the GPUs, and work out the script's sizes from ${'$TP'}.`
  const place = { ...at(dataParallel.line), key: tooSmall.config.key }
  yield report(place, message, fix, { group: 'data-parallel-size', related: [tooSmall.row.at()] })
}
