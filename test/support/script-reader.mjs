// Shorthands that run the shell script reader on plain text.
import { parseScript } from '../../src/launch/bash/read.ts'
import { usesVariable } from '../../src/launch/script.ts'
import { listScriptChanges as changesOf } from '../../src/review/script-changes.ts'

const read = (text) => parseScript(text) ?? parseScript('')

export const scriptChanges = (before, after) => changesOf(read(before), read(after))

export const readsVariable = (text, name) => usesVariable(read(text), name)
