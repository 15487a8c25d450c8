// `command: env`: exports a job's variables to the later steps of the workflow's job. It reads nothing but its input.

import { exportVariable } from '@actions/core'
import { refuse } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import { buildJobVariables } from '../jobs/variables.js'
import type { CommandResult } from './command.js'
import type { Inputs } from './inputs.js'

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is the runner's syntax.
const JOB_LINE = 'job: ${{ toJSON(matrix) }}'

export function envCommand({ job }: Inputs): CommandResult {
  if (!job) refuse('invalid-input', {}, say`${'command: env'} has no ${'job'}.`, say`Add ${JOB_LINE}.`)
  const variables = buildJobVariables(job)
  for (const [name, value] of variables) exportVariable(name, value)
  // No summary, since every job of a sweep would add one to the run's page.
  return { reason: `Exported ${count(variables.size, 'variable')}.`, findings: [], summary: '' }
}
