// A key often has a dozen recipe files that are copies of each other, and so have the same mistake.
// This turns such repeats into one report that lists the other files.

import type { Report } from '../../findings/finding.js'
import { distinctBy, groupBy } from '../../values.js'

/** Keeps the first report of each key and message, with a related place in each other file that has the mistake. */
export function mergeReportsAcrossFiles(reports: Report[]): Report[] {
  const repeatedReports = groupBy(reports, ({ key, message }) => JSON.stringify([key, message]))
  return Array.from(repeatedReports.values(), (repeats) => {
    const inOtherFiles = distinctBy(repeats, ({ file }) => file).slice(1)
    if (inOtherFiles.length === 0) return repeats[0]
    return { ...repeats[0], related: inOtherFiles.map(({ file, line }) => ({ file, line })) }
  })
}
