// Catches a flag whose value is meant to be JSON and is not, such as `--speculative-config '{"method": "mtp",}'`.
// The server would refuse to start, after the job has waited for its node.

import { say } from '../../findings/text.js'
import { groupAssignmentsByName } from '../../launch/script.js'
import type { Script, Word } from '../../launch/script-facts.js'
import { report, warning } from '../rule.js'
import { listArgumentLists, listValidScripts } from './in-scope.js'

/** Matches `--config` and `--config=…`, and captures the flag and the `=`. */
const LONG_FLAG = /^(--[A-Za-z][\w.-]*)(=|$)/
/** Text in braces. `{{…}}` is a template, and not meant as JSON. */
const BRACED_TEXT = /^\{(?!\{).*\}$/s

/** Whether the text opens or closes a JSON string: it has an odd number of `"` that no backslash escapes. */
function hasUnpairedQuote(text: string): boolean {
  const quoteCount = text.replace(/\\./g, '').split('"').length - 1
  return quoteCount % 2 === 1
}

/**
 * The word with `1` in place of each variable, so that it can be parsed.
 * That is a fair stand-in inside a string or after a `:`. Anywhere else the variable may hold a piece of JSON syntax,
 * so we cannot judge the word, and the result is undefined.
 */
function fillInVariables({ pieces }: Word): string | undefined {
  let text = ''
  let isInString = false
  for (const piece of pieces) {
    if (piece === undefined) {
      // Only the end is searched, to keep a word with many variables quick.
      const followsColon = /:\s*$/.test(text.slice(-40))
      if (!isInString && !followsColon) return undefined
      text += '1'
    } else {
      text += piece
      if (hasUnpairedQuote(piece)) isInString = !isInString
    }
  }
  return text
}

/** The word's value, if it looks like a JSON object and does not parse. */
function findInvalidJson(word: Word): string | undefined {
  const filledIn = fillInVariables(word) ?? ''
  const value = filledIn.replace(/^--[\w.-]+=/, '').trim()
  if (!BRACED_TEXT.test(value) || !value.includes(':')) return undefined
  try {
    JSON.parse(value)
    return undefined
  } catch {
    return value
  }
}

function suggestFix(invalidJson: string): string {
  // As in '{\"a\": 1}'.
  if (/^\{\s*\\"/.test(invalidJson)) return say`Inside single quotes, write ${'"'} without a backslash.`
  // As in '{"a": $N}'.
  if (/:\s*\$/.test(invalidJson)) return 'A variable is not expanded inside single quotes. Close them around it.'
  if (invalidJson.includes('"')) return 'Check its commas, quotes and brackets.'
  return 'Put the whole value in single quotes, and its names in double quotes.'
}

/** The argument itself or, for a variable, each value that the script assigns to it. */
function listPossibleValues(argument: Word, script: Script): Word[] {
  if (!argument.variable) return [argument]
  const assignments = groupAssignmentsByName(script).get(argument.variable) ?? []
  const isBuiltInPieces = assignments.some(({ isAppended, isArray }) => isAppended || isArray)
  return isBuiltInPieces ? [] : assignments.flatMap(({ words }) => words)
}

/** Each long flag in the script, with each value that it may get. */
function* listFlagValues(script: Script): Iterable<{ flag: string; value: Word }> {
  for (const args of listArgumentLists(script)) {
    for (const [index, word] of args.entries()) {
      const [, flag, equalsSign] = LONG_FLAG.exec(word.text) ?? []
      const argument = equalsSign ? word : args[index + 1]
      if (!flag || !argument) continue
      for (const value of listPossibleValues(argument, script)) yield { flag, value }
    }
  }
}

export const invalidJson = warning({
  name: 'invalid-json',
  about: "A flag's `{…}` is not JSON.",
  except: 'a value into which a variable may splice a fragment',
  stopsJob: true,
  async *check(scope) {
    for (const { script, at } of await listValidScripts(scope)) {
      for (const { flag, value } of listFlagValues(script)) {
        const invalidText = findInvalidJson(value)
        if (!invalidText) continue
        const message = say`${flag} gets ${value.text}, which is not JSON, so the server will refuse to start.`
        yield report(at(value.line), message, suggestFix(invalidText))
      }
    }
  },
})
