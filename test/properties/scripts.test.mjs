// What holds for the script reader on any shell script.
import { test } from 'vitest'
import { SCRIPT_LAWS } from './laws/scripts.mjs'
import { holds } from './seeded.mjs'

test.each(Object.entries(SCRIPT_LAWS))('in a script, %s', (_, law) => holds(law, 300))
