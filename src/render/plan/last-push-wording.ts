// The plan comment's paragraph "Since the last push". The comment is edited in place, so without it a reviewer who
// comes back cannot tell what is new.

import { count, say } from '../../findings/text.js'
import type { LastPush, PushedKey } from '../../review/last-push.js'
import { groupBy } from '../../values.js'
import { bulletList, countBytes, joinParagraphs } from '../markdown.js'
import { describeFieldChange, describeNewKey, describePointChanges, listFirstNames } from './key-wording.js'
import { describeLaunchChanges, limitItems, nameFilesBriefly } from './launch-wording.js'
import { describeImageChange } from './value-wording.js'

/** For the keys, and again for the files. */
const MAX_LINES = 5
const MAX_CHANGES_PER_LINE = 6

const STATUS_WORDS = {
  removed: 'removed',
  selected: 'now in the plan',
  unselected: 'no longer in the plan',
  fixed: 'errors fixed',
}

const joinChanges = (changes: string[]): string => limitItems(changes, MAX_CHANGES_PER_LINE).join('; ')

function describeKeyChanges({ status, config, fields, points }: PushedKey): string {
  if (status === 'added') return describeNewKey(config, points)
  if (status === 'removed') return STATUS_WORDS.removed
  return joinChanges([
    ...(status ? [STATUS_WORDS[status]] : []),
    ...describePointChanges(points),
    ...fields.map((field) => (field.name === 'image' ? describeImageChange(field) : describeFieldChange(field))),
  ])
}

/** Keys that changed in the same way share a line. */
function listKeyLines(keys: PushedKey[]): string[] {
  const groups = groupBy(keys, describeKeyChanges)
  return Array.from(groups, ([changes, group]) => `${listFirstNames(group.map(({ key }) => key))}: ${changes}`)
}

export function renderLastPush({ previousSha, keys, files }: LastPush, maxBytes: number): string {
  const fileLines = describeLaunchChanges(files, nameFilesBriefly).map(({ heading, details }) =>
    details.length > 0 ? `${heading}: ${joinChanges(details)}` : heading,
  )
  const lines = [...limitItems(listKeyLines(keys), MAX_LINES), ...limitItems(fileLines, MAX_LINES)]
  const title = say`**Since the last push** (${previousSha.slice(0, 7)})`
  const inFull =
    lines.length > 1
      ? joinParagraphs(`${title}:`, bulletList(lines))
      : `${title}: ${lines[0] ?? 'no key, point or launch file changed'}.`
  if (countBytes(inFull) <= maxBytes) return inFull
  return `${title}: ${count(keys.length, 'key')} and ${count(files.length, 'launch file')} changed.`
}
