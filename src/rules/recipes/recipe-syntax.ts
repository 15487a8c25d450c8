// Catches a recipe file that is not valid YAML, or that has a field twice.
// The first fails the job after it has taken its nodes. With the second, the job silently ignores one of the values.

import { say } from '../../findings/text.js'
import { distinct } from '../../values.js'
import { report, warning } from '../rule.js'
import { listRecipeFileUses, listSharedBlocks, listUnusedRecipeFiles } from './in-scope.js'

export const recipeSyntax = warning({
  name: 'recipe-syntax',
  about: 'A recipe file cannot be read, or has a field twice.',
  needsValidPlan: true,
  async *check(scope) {
    const usedFiles = await listRecipeFileUses(scope)
    const unusedFiles = await listUnusedRecipeFiles(scope)
    const allFiles = [...usedFiles, ...unusedFiles, ...(await listSharedBlocks(scope))]

    for (const error of distinct(allFiles.flatMap(({ errors }) => errors))) {
      const message = `The recipe file cannot be read. ${error.message}`
      yield report(error, message, error.fix, { group: error.group, related: error.related, stopsJob: true })
    }

    for (const file of distinct(allFiles.map(({ file }) => file))) {
      if (!file) continue
      for (const { path: fieldPath, firstLine, line } of file.repeats) {
        const message = say`${String(fieldPath.at(-1))} appears twice, so the job never sees the first.`
        const related = firstLine === line ? undefined : [{ file: file.path, line: firstLine }]
        yield report({ file: file.path, line }, message, 'Keep one of them.', { group: 'repeated-field', related })
      }
    }
  },
})
