import { say } from '../../findings/text.js'
import { distinct } from '../../values.js'
import { report, warning } from '../rule.js'
import { recipeFileUses, unusedRecipeFiles } from './in-scope.js'

export const recipeSyntax = warning({
  name: 'recipe-syntax',
  about: 'A recipe file cannot be read, or has a field twice.',
  waits: true,
  async *check(scope) {
    const uses = [...(await recipeFileUses(scope)), ...(await unusedRecipeFiles(scope))]
    for (const fault of distinct(uses.flatMap(({ faults }) => faults)))
      yield report(fault, `The recipe file cannot be read. ${fault.message}`, fault.fix)
    for (const { path, repeats } of distinct(uses.flatMap(({ file }) => file ?? []))) {
      for (const { path: field, firstLine, line } of repeats) {
        const message = `${say`${String(field.at(-1))}`} stands twice, on lines ${firstLine} and ${line}, so the job never sees the first.`
        yield report({ file: path, line }, message, 'Keep one of them.')
      }
    }
  },
})
