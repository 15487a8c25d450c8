import { isError } from '../findings/finding.js'
import { footprintsOf } from '../jobs/footprint.js'
import { generate, idleVideoNote, printedJobs } from '../jobs/generator.js'
import type { GeneratorOptions } from '../jobs/generator-options.js'
import { launchFilesOf } from '../launch/launch-files.js'
import { undeclaredField } from '../rules/keys/undeclared-field.js'
import { missingRecipe } from '../rules/recipes/missing-recipe.js'
import { recipeSyntax } from '../rules/recipes/recipe-syntax.js'
import { runRules } from '../rules/run.js'
import { scopeOfRecipes } from '../rules/scope.js'
import { note, print, printFindings } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

/** `full-sweep` and `test-config`. They warn only of what may make a printed job differ from the team's own. */
export async function printJobs(workspace: Workspace, flags: GeneratorOptions & FileFlags): Promise<void> {
  const options = {
    ...flags,
    configFiles: flags.configFiles?.map(workspace.path),
    runnerConfig: flags.runnerConfig && workspace.path(flags.runnerConfig),
  }
  const generated = await generate(workspace.files, await workspace.settings(workspace.files, flags), options)
  const { catalogue, recipes, idleVideoKeys } = generated
  const footprints = await footprintsOf(recipes, catalogue, false)
  const launchFiles = launchFilesOf(
    recipes.filter(({ config }) => config.layout.launchesFromRecipeFiles),
    catalogue,
  )
  const scope = { ...scopeOfRecipes(catalogue, []), recipes, launchFiles }
  const rules = footprints.findings.length > 0 ? [undeclaredField] : [undeclaredField, missingRecipe, recipeSyntax]
  const findings = await runRules(scope, footprints.findings, rules)
  printFindings(findings)
  if (findings.some(isError)) return
  const jobs = printedJobs(generated, options, footprints)
  print(JSON.stringify(jobs))
  if (jobs.length === 0) note('No job matches these flags.')
  if (idleVideoKeys.length > 0) note(`Note: ${idleVideoNote(idleVideoKeys)}.`)
}
