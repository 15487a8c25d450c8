import { say } from '../../findings/text.js'
import { assignmentsOf, type Word } from '../../launch/script.js'
import { report, warning } from '../rule.js'
import { flagLists, soundScripts } from './in-scope.js'

/** The text with a number for each variable, or nothing if one may stand for more than a value. */
function withValues({ pieces }: Word): string | undefined {
  let text = ''
  let inString = false
  for (const piece of pieces) {
    if (piece === undefined && !inString && !/:\s*$/.test(text.slice(-40))) return undefined
    text += piece ?? '1'
    if (piece && piece.replace(/\\./g, '').split('"').length % 2 === 0) inString = !inString
  }
  return text
}

function faultIn(word: Word): string | undefined {
  const text = withValues(word)
    ?.replace(/^--[\w.-]+=/, '')
    .trim()
  if (!text || !/^\{(?!\{).*\}$/s.test(text) || !text.includes(':')) return undefined
  try {
    JSON.parse(text)
    return undefined
  } catch {
    if (/^\{\s*\\"/.test(text)) return say`Inside single quotes, write ${'"'} without a backslash.`
    if (/:\s*\$/.test(text)) return 'A variable is not expanded inside single quotes. Close them around it.'
    return text.includes('"')
      ? 'Check its commas, quotes and brackets.'
      : 'Put the whole value in single quotes, and its names in double quotes.'
  }
}

export const invalidJson = warning({
  name: 'invalid-json',
  about: "A flag's `{…}` is not JSON.",
  except: 'a value into which a variable may splice a fragment',
  async *check(scope) {
    for (const { script, at } of await soundScripts(scope)) {
      for (const words of flagLists(script)) {
        for (const [index, { text }] of words.entries()) {
          const [, flag, equals] = /^(--[A-Za-z][\w.-]*)(=|$)/.exec(text) ?? []
          const value = flag && words[equals ? index : index + 1]
          if (!value) continue
          const assigned = assignmentsOf(script).get(value.variable ?? '') ?? []
          const isWhole = assigned.every(({ isAppended, isArray }) => !isAppended && !isArray)
          for (const word of value.variable ? assigned.flatMap((one) => (isWhole ? one.words : [])) : [value]) {
            const fix = faultIn(word)
            if (fix)
              yield report(
                at(word.line),
                say`${flag} gets ${word.text}, which is not JSON, so the server will refuse to start.`,
                fix,
              )
          }
        }
      }
    }
  },
})
