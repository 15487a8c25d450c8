import { say } from '../../findings/text.js'
import { type Assignment, assignmentsOf, type Word } from '../../launch/script.js'
import { ascending, distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'
import { flagLists, soundScripts } from './in-scope.js'

const REPEATS_BY_DESIGN =
  /^--(?:env|export|mount|volume|device|label|header|include|exclude|set|with|tag|task|mca|arg|var|middleware|lora-\w+|container-(?:mounts|env)|extra-inputs?|server-metrics|url)$/

/** A one-letter flag is too often one that repeats. */
function flagOf({ text }: Word): string | undefined {
  const flag = /^(--[A-Za-z][\w.-]*|-[a-z]{2,3})(?:=|$)/.exec(text)?.[1]?.replaceAll('_', '-')
  return flag && !REPEATS_BY_DESIGN.test(flag) ? flag : undefined
}

/** The flags that an array holds on every way through the script. */
function alwaysIn(assignments: Assignment[], line: number): Word[] {
  const earlier = assignments.filter(({ words }) => (words[0]?.line ?? 0) <= line)
  const last = earlier.findLastIndex(({ isAppended, isConditional }) => !isAppended && !isConditional)
  const live = earlier.slice(Math.max(0, last))
  const starts = live.filter(({ isAppended }) => !isAppended)
  // One assignment in a branch may never happen.
  const isSure = last >= 0 || starts.length > 1
  const flags = starts.map(({ words }) => new Set(words.map(flagOf)))
  const shared = isSure ? (starts[0]?.words ?? []).filter((word) => flags.every((set) => set.has(flagOf(word)))) : []
  const added = live
    .slice(live.findLastIndex(({ isAppended }) => !isAppended) + 1)
    .filter(({ isConditional }) => !isConditional)
  return distinctBy([...shared, ...added.flatMap(({ words }) => words)], flagOf)
}

export const flagTwice = warning({
  name: 'flag-twice',
  about: 'A command has a flag twice, directly or through an array that always holds it.',
  except: 'flags that repeat by design, such as `--env`',
  async *check(scope) {
    for (const { script, at } of await soundScripts(scope)) {
      for (const words of flagLists(script)) {
        const seen = new Map<string, Word>()
        for (const word of words) {
          // What follows belongs to another program.
          if (word.text === '--' || /^(?:python[\d.]*|bash|vllm|trtllm-serve)$/.test(word.text)) seen.clear()
          const array =
            word.variable &&
            assignmentsOf(script)
              .get(word.variable)
              ?.filter(({ isArray }) => isArray)
          for (const one of array ? alwaysIn(array, word.line) : [word]) {
            const flag = flagOf(one)
            const first = flag && seen.get(flag)
            if (flag && !first) seen.set(flag, one)
            if (!first) continue
            const where =
              first.line === one.line
                ? `on line ${one.line}`
                : `on lines ${ascending([first.line, one.line]).join(' and ')}`
            const message = `${say`The command gets ${flag} twice`}, ${where}. The last one wins, so an edit to the other changes nothing.`
            yield report(at(word.line), message, 'Keep one of them.')
          }
        }
      }
    }
  },
})
