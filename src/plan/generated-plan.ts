// Makes a plan from a generator command line, such as `test-config --config-keys my-key`, with no change to compare.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { getDraftKey } from '../jobs/draft.js'
import { selectGeneratorJobs } from '../jobs/generator.js'
import { parseGeneratorCommand } from '../jobs/generator-options.js'
import type { Catalogue } from '../keys/catalogue.js'
import type { Modifiers } from '../project/modifiers.js'
import type { Settings } from '../project/settings.js'
import type { Revision } from '../revisions/revision.js'
import { distinct } from '../values.js'
import { draftsToRun, NO_PLAN, type Plan } from './plan.js'

/** A job that the generator would print with `run-eval` becomes two jobs of the plan: a benchmark and an eval. */
export async function planGenerated(
  revision: Revision,
  settings: Settings,
  commandLine: string,
  modifiers: Modifiers,
): Promise<{ plan: Plan; catalogue: Catalogue }> {
  const flags = await parseGeneratorCommand(commandLine)
  const options = {
    ...flags,
    allEvals: flags.allEvals || modifiers.allEvals,
    evalsOnly: flags.evalsOnly || modifiers.evalsOnly,
  }
  if (!options.evals && (options.allEvals || options.evalsOnly)) {
    const message = say`${'--no-evals'} excludes ${'all-evals'} and ${'evals-only'}.`
    refuse('invalid-input', {}, message, 'Remove one of them.')
  }

  const { catalogue, recipes, benchmarks, evals, skippedVideoKeys } = await selectGeneratorJobs(
    revision,
    settings,
    options,
  )
  const drafts = draftsToRun(benchmarks, evals, modifiers)
  const keys = distinct(drafts.map(getDraftKey))
  return { plan: { ...NO_PLAN, drafts, keys, recipes, skippedVideoKeys }, catalogue }
}
