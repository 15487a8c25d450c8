// Changelog entries as plain text, for tests that compare a file byte for byte.
import { OTHER, SINGLE } from './sample.mjs'

export const pullLink = (number) => `https://github.com/example/bench/pull/${number}`

export const entryText = (key, description, link = 'XXX') =>
  `- config-keys:\n    - ${key}\n  description:\n    - "${description}"\n  pr-link: ${link}\n`

export const changelogOf = (...entries) => entries.join('\n')

/** Two entries that were merged long ago. */
export const FIRST = entryText(SINGLE, 'First', pullLink(1))
export const SECOND = entryText(OTHER, 'Second', pullLink(2))

/** The entry that main has gained, and the one that the branch adds. */
export const THEIRS = entryText(OTHER, 'From main', pullLink(3))
export const MINE = entryText(SINGLE, 'Mine')
