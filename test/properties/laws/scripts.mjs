import { deepStrictEqual, notStrictEqual } from 'node:assert'
import fc from 'fast-check'
import { parseScript } from '../../../src/launch/bash/read.ts'
import { readsVariable, scriptChanges } from '../../support/script-reader.mjs'
import { markedScript, remark, shellSoup } from '../generators/scripts.mjs'

const unmarked = (script) => script.replace(/[¶§]/g, '')
const reads = (script) => ['EP_SIZE', 'DP_ATTENTION'].map((name) => readsVariable(script, name))
const byName = (changes) => new Map(changes.map(({ name, before, after }) => [name, [before, after]]))

export const SCRIPT_LAWS = {
  'any text can be read, and to undo an edit mirrors its changes': fc.property(shellSoup, shellSoup, (a, b) => {
    const undone = scriptChanges(b, a).map(({ name, before, after }) => ({ name, before: after, after: before }))
    deepStrictEqual(byName(scriptChanges(a, b)), byName(undone))
    deepStrictEqual(reads(`serve $EP_SIZE $DP_ATTENTION\n${a}`), [true, true])
    deepStrictEqual(reads(b.replaceAll('EP_SIZE', 'TP')), [false, false])
  }),

  'comments change nothing': fc.property(markedScript, fc.array(remark, { minLength: 1 }), (script, remarks) => {
    let used = 0
    const comment = () => `#${remarks[used++ % remarks.length]}`
    const commented = unmarked(script.replace(/¶|\n/g, (mark) => (mark === '¶' ? ` ${comment()}` : `\n${comment()}\n`)))
    // Bash joins these two lines, so the here-document never ends.
    fc.pre(!commented.includes('\\\nEND\n'))
    deepStrictEqual(scriptChanges(unmarked(script), commented), [])
    // In a here-document a comment is text, and after a backslash it ends the command.
    if (/<<|\\\n/.test(script)) return
    deepStrictEqual(reads(commented), reads(unmarked(script)))
    deepStrictEqual(parseScript(commented).normalizedText, parseScript(unmarked(script)).normalizedText)
  }),

  'a flag that is added is reported, and nothing else': fc.property(
    markedScript.filter((script) => script.includes('§')),
    fc.nat(),
    fc.constantFrom(['', ''], [' 7', '7'], ['=7', '7'], [' $CONC', '$CONC']),
    (script, place, [written, value]) => {
      const pieces = script.split('§')
      pieces[place % (pieces.length - 1)] += ` --added${written}`
      notStrictEqual(
        parseScript(unmarked(script)).normalizedText,
        parseScript(unmarked(pieces.join(''))).normalizedText,
      )
      deepStrictEqual(scriptChanges(unmarked(script), unmarked(pieces.join(''))), [
        { name: '--added', before: [], after: [value] },
      ])
    },
  ),
}
