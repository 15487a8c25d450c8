// Catches a command that gets the same flag twice, directly or through an array such as `"${ARGS[@]}"`.
// The last one wins, so a pull request that tunes the other spends a whole sweep on measuring no change.

import { say } from '../../findings/text.js'
import { groupAssignmentsByName } from '../../launch/script.js'
import type { Assignment, Script, Word } from '../../launch/script-facts.js'
import { distinctAscending, distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'
import { listArgumentLists, listValidScripts } from './in-scope.js'

/** Matches `--max-num-seqs`, `--port=80` and `-tp`. One-letter flags are left out, since so many of them may repeat. */
const FLAG = /^(--[A-Za-z][\w.-]*|-[a-z]{2,3})(?:=|$)/
/** Flags that are meant to be given once for each value, as in `--env A=1 --env B=2`. */
const REPEATABLE_FLAG =
  /^--(?:env|export|mount|volume|device|cap-(?:add|drop)|security-opt|ulimit|group-add|add-host|publish|tmpfs|label|header|include|exclude|set|with|tag|task|mca|arg|var|middleware|lora-\w+|container-(?:mounts|env)|extra-inputs?|server-metrics|url)$/
/** The words after one of these belong to another program, as in `srun --nodes 2 python3 …`. */
const START_OF_INNER_COMMAND = /^(?:--|python[\d.]*|bash|vllm|trtllm-serve)$/

/** The word's flag, if it is one that should appear only once. Engines take `_` and `-` in a flag to be the same. */
function parseFlag({ text }: Word): string | undefined {
  const flag = FLAG.exec(text)?.[1]?.replaceAll('_', '-')
  return flag && !REPEATABLE_FLAG.test(flag) ? flag : undefined
}

/** The words of the first assignment whose flags all the other assignments have too. */
function listCommonFlags(assignments: Assignment[]): Word[] {
  const flagSets = assignments.map(({ words }) => new Set(words.map(parseFlag)))
  const candidates = assignments[0]?.words ?? []
  return candidates.filter((word) => flagSets.every((flags) => flags.has(parseFlag(word))))
}

/** The flags that an array holds at a line, whichever branches the script took to get there. */
function listCertainFlags(assignments: Assignment[], line: number): Word[] {
  const earlier = assignments.filter(({ words }) => (words[0]?.line ?? 0) <= line)
  // A plain `ARGS=(…)` outside any branch discards everything before it.
  const resetIndex = earlier.findLastIndex(({ isAppended, isConditional }) => !isAppended && !isConditional)
  const sinceReset = earlier.slice(Math.max(0, resetIndex))

  // A single assignment in a branch may never run. Several are taken to be the arms of one `if` or `case`.
  const replacements = sinceReset.filter(({ isAppended }) => !isAppended)
  const isAlwaysAssigned = resetIndex >= 0 || replacements.length > 1
  const assignedFlags = isAlwaysAssigned ? listCommonFlags(replacements) : []

  const appends = sinceReset.slice(sinceReset.findLastIndex(({ isAppended }) => !isAppended) + 1)
  const appendedFlags = appends.filter(({ isConditional }) => !isConditional).flatMap(({ words }) => words)
  // A repeat inside the array is reported where the array is written, and not again at each use.
  return distinctBy([...assignedFlags, ...appendedFlags], parseFlag)
}

/** What the command gets for one argument: the word itself or, for a variable, the flags that its array holds. */
function expandArgument(argument: Word, script: Script): Word[] {
  const assignments = argument.variable ? groupAssignmentsByName(script).get(argument.variable) : undefined
  if (!assignments) return [argument]
  const arrayAssignments = assignments.filter(({ isArray }) => isArray)
  return listCertainFlags(arrayAssignments, argument.line)
}

interface RepeatedFlag {
  flag: string
  /** The line of the argument that brings the flag in for the second time. */
  line: number
  /** Where the two copies are written. For an array, that is in its assignment. */
  writtenOnLines: number[]
}

/** The flags that are written with no value. Giving one twice is the same as giving it once. */
function listSwitches(args: Word[]): (string | undefined)[] {
  const hasNoValue = ({ text }: Word, index: number): boolean => {
    const next = args[index + 1]
    return !text.includes('=') && (!next || next.text.startsWith('--'))
  }
  return args.filter(hasNoValue).map(parseFlag)
}

function* findRepeatedFlags(args: Word[], script: Script): Iterable<RepeatedFlag> {
  const switches = new Set(listSwitches(args))
  const firstLineByFlag = new Map<string, number>()
  for (const argument of args) {
    if (START_OF_INNER_COMMAND.test(argument.text)) firstLineByFlag.clear()
    for (const word of expandArgument(argument, script)) {
      const flag = parseFlag(word)
      if (!flag || switches.has(flag)) continue
      const firstLine = firstLineByFlag.get(flag)
      if (firstLine === undefined) firstLineByFlag.set(flag, word.line)
      else yield { flag, line: argument.line, writtenOnLines: distinctAscending([firstLine, word.line]) }
    }
  }
}

export const flagTwice = warning({
  name: 'flag-twice',
  about: 'A command has a flag twice, directly or through an array that always holds it.',
  except: 'a flag with no value, and flags that repeat by design, such as `--env`',
  async *check(scope) {
    for (const { script, at } of await listValidScripts(scope)) {
      for (const args of listArgumentLists(script)) {
        for (const { flag, line, writtenOnLines } of findRepeatedFlags(args, script)) {
          const message = say`The command gets ${flag} twice. The last one wins, so an edit to the other changes nothing.`
          const related = writtenOnLines.filter((otherLine) => otherLine !== line).map(at)
          yield report(at(line), message, 'Keep one of them.', { related })
        }
      }
    }
  },
})
