import type { Settings } from '../files/settings.js'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Catalogue } from '../jobs/catalogue.js'
import { generate } from '../jobs/generator.js'
import { parseGenerator } from '../jobs/generator-options.js'
import type { Revision } from '../revisions/revision.js'
import { distinct } from '../values.js'
import { jobsToRun, type Plan } from './plan.js'
import type { Modifiers } from './selection.js'

/** A generator command line as a plan. A job marked `run-eval` gives a benchmark job and an eval job. */
export async function planGenerated(
  revision: Revision,
  settings: Settings,
  line: string,
  modifiers: Modifiers,
): Promise<{ plan: Plan; catalogue: Catalogue }> {
  const flags = await parseGenerator(line)
  const options = {
    ...flags,
    allEvals: flags.allEvals || modifiers.allEvals,
    evalsOnly: flags.evalsOnly || modifiers.evalsOnly,
  }
  if (!options.evals && (options.allEvals || options.evalsOnly)) {
    refuse(
      'invalid-input',
      {},
      say`${'--no-evals'} excludes ${'all-evals'} and ${'evals-only'}.`,
      'Remove one of them.',
    )
  }
  const { catalogue, jobs: generated, marked } = await generate(revision, settings, options)
  const benchmarks = generated.filter((job) => !job.eval)
  const evals = generated.flatMap((job) => (job.eval ? job : (marked.get(job) ?? [])))
  const jobs = jobsToRun(benchmarks, evals, modifiers, settings)
  return {
    plan: { jobs, keys: distinct(jobs.map(({ key }) => key)), selections: [], evalBatches: [], findings: [] },
    catalogue,
  }
}
