// The `full-sweep` and `test-config` commands, which print jobs as InferenceX's own generator does.
// Their flags are declared in jobs/generator-options.ts, because the action's `generate` input takes them too.

import type { Command } from 'commander'
import { isError } from '../findings/finding.js'
import { measureFootprints } from '../jobs/footprint.js'
import { buildPrintedJobs, describeSkippedVideo, selectGeneratorJobs } from '../jobs/generator.js'
import { addGeneratorCommands, type GeneratorOptions } from '../jobs/generator-options.js'
import { findLaunchFiles } from '../launch/launch-files.js'
import { undeclaredField } from '../rules/keys/undeclared-field.js'
import { missingRecipe } from '../rules/recipes/missing-recipe.js'
import { recipeSyntax } from '../rules/recipes/recipe-syntax.js'
import { runRules } from '../rules/run.js'
import { scopeOfRecipes } from '../rules/scope.js'
import { type CommandContext, formatExamples } from './command.js'
import { print, printFindings, printNote } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

export function addGenerateCommands(program: Command, context: CommandContext): void {
  const [fullSweep, testConfig] = addGeneratorCommands(program, (flags) =>
    printJobs(context.openWorkspace({ needsGit: false }), context.withGlobalFlags(flags)),
  )
  fullSweep?.addHelpText('after', formatExamples('full-sweep --single-node --precision fp8 --max-conc 64 --no-evals'))
  testConfig?.addHelpText('after', formatExamples('test-config --config-keys "*-fp8-h200-*" --conc 4 16'))
}

async function printJobs(workspace: Workspace, flags: GeneratorOptions & FileFlags): Promise<void> {
  const options = {
    ...flags,
    configFiles: flags.configFiles?.map(workspace.toRootPath),
    runnerConfig: flags.runnerConfig && workspace.toRootPath(flags.runnerConfig),
  }
  const settings = await workspace.readSettingsWithFlags(workspace.files, flags)
  const generated = await selectGeneratorJobs(workspace.files, settings, options)
  const { catalogue, recipes, skippedVideoKeys } = generated
  const footprints = await measureFootprints(recipes, catalogue, { withGpus: false })

  // Run only the rules that say why a printed job may differ from what the team's own generator prints.
  // If reading the recipe files has already given findings, the two recipe rules would repeat them.
  const rules = footprints.findings.length > 0 ? [undeclaredField] : [undeclaredField, missingRecipe, recipeSyntax]
  const withRecipeFiles = recipes.filter(({ config }) => config.layout.launchesFromRecipeFiles)
  const scope = { ...scopeOfRecipes(catalogue, []), recipes, launchFiles: findLaunchFiles(withRecipeFiles, catalogue) }
  const findings = await runRules(scope, footprints.findings, rules)
  printFindings(findings)
  if (findings.some(isError)) return

  const jobs = buildPrintedJobs(generated, options, footprints)
  print(JSON.stringify(jobs))
  if (jobs.length === 0) printNote('No job matches these flags.')
  if (skippedVideoKeys.length > 0) printNote(`Note: ${describeSkippedVideo(skippedVideoKeys)}.`)
}
