// The plan comment's paragraph "Since the last push". The comment is edited in place, so without it a reviewer who
// comes back cannot tell what is new.

import { count, say, shortenSha } from '../../findings/text.js'
import type { LastPush, PushedKey } from '../../review/last-push.js'
import { groupBy } from '../../values.js'
import { bulletList, joinParagraphs, renderFirstThatFits } from '../markdown.js'
import { describeFieldChange, describeNewKey, describePointChanges, listFirstNames } from './key-wording.js'
import { describeLaunchChanges, limitItems, nameFilesBriefly } from './launch-wording.js'
import { describeImageChange } from './value-wording.js'

/** For the keys, and again for the files. */
const MAX_ITEMS = 5
const MAX_CHANGES_ON_ONE_LINE = 2
const MAX_CHANGES_PER_ITEM = 6

const TITLE = '**Since the last push**'

const STATUS_WORDS = {
  removed: 'removed',
  selected: 'now in the plan',
  unselected: 'no longer in the plan',
  fixed: 'errors fixed',
}

function listKeyChanges({ status, config, fields, points }: PushedKey): string[] {
  if (status === 'added') return [describeNewKey(config, points)]
  if (status === 'removed') return [STATUS_WORDS.removed]
  return [
    ...(status ? [STATUS_WORDS[status]] : []),
    ...describePointChanges(points),
    ...fields.map((field) => (field.name === 'image' ? describeImageChange(field) : describeFieldChange(field))),
  ]
}

/** A few changes follow their heading on its line. More are easier to read as a list under it. */
function renderItem(heading: string, changes: string[]): string {
  if (changes.length === 0) return heading
  if (changes.length <= MAX_CHANGES_ON_ONE_LINE) return `${heading}: ${changes.join('; ')}`
  return [`${heading}:`, ...limitItems(changes, MAX_CHANGES_PER_ITEM)].join('\n  - ')
}

/** Keys that changed in the same way share an item. */
function renderKeyItems(keys: PushedKey[]): string[] {
  const described = keys.map((pushed) => ({ key: pushed.key, changes: listKeyChanges(pushed) }))
  const groups = groupBy(described, ({ changes }) => changes.join('\n'))
  return Array.from(groups.values(), (group) =>
    renderItem(listFirstNames(group.map(({ key }) => key)), group[0].changes),
  )
}

/** Gives only counts if the details take more than `maxBytes`. */
export function renderLastPush({ previousSha, keys, files }: LastPush, maxBytes: number): string {
  const title = `${TITLE} (${say`${shortenSha(previousSha)}`}):`
  const fileItems = describeLaunchChanges(files, nameFilesBriefly).map(({ heading, details }) =>
    renderItem(heading, details),
  )
  const items = [...limitItems(renderKeyItems(keys), MAX_ITEMS), ...limitItems(fileItems, MAX_ITEMS)]
  const [firstItem = 'no key, point or launch file changed'] = items
  const isOneLine = items.length <= 1 && !firstItem.includes('\n')
  return renderFirstThatFits(maxBytes, [
    () => (isOneLine ? `${title} ${firstItem}.` : joinParagraphs(title, bulletList(items))),
    () => `${title} ${count(keys.length, 'key')} and ${count(files.length, 'launch file')} changed.`,
  ])
}

/** What `renderLastPush` wrote in a posted comment. No user's text can start a paragraph there, or hold a blank line. */
export function findLastPushText(body: string): string | undefined {
  const paragraphs = body.split('\n\n')
  const index = paragraphs.findIndex((paragraph) => paragraph.startsWith(TITLE))
  if (index === -1) return undefined
  const hasList = paragraphs[index]?.endsWith(':')
  return paragraphs.slice(index, index + (hasList ? 2 : 1)).join('\n\n')
}
