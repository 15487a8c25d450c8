// Writes everything that GitHub's runner takes from a step: outputs, annotations, the job summary and the log.

import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { debug, error, info, isDebug, setOutput, summary, warning } from '@actions/core'
import { OPEN_GATE } from '../event/gate.js'
import { type Finding, formatFinding, isError } from '../findings/finding.js'
import { clip, escapeInvisible } from '../findings/text.js'
import { MAX_ANNOTATION_CHARS } from '../limits.js'
import { escapeWorkflowCommands } from '../render/log.js'
import { escapeSecretLookalikes } from '../render/masking.js'
import { buildOutputs, buildPlanFile } from '../render/outputs.js'
import { emptyOutcome, NO_REFS } from '../sweep/outcome.js'
import { NO_TICKET } from '../sweep/ticket.js'
import type { CommandResult } from './command.js'

/** Sets every output, also for a command that plans nothing: `fromJSON` of an empty output would fail the workflow. */
export function writeOutputs(result: CommandResult): void {
  const outcome = result.outcome ?? { ...emptyOutcome(OPEN_GATE, NO_REFS, result.findings), reason: result.reason }
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'sweep-matrix-'))
  const planFile = join(folder, 'plan.json')
  writeFileSync(planFile, JSON.stringify(buildPlanFile(outcome)))
  const outputs = { ...buildOutputs(outcome), ticket: result.ticket ?? NO_TICKET }
  for (const [name, value] of Object.entries(outputs)) {
    setOutput(name, escapeSecretLookalikes(typeof value === 'string' ? value : JSON.stringify(value)))
  }
  setOutput('plan-file', planFile)
  info(escapeWorkflowCommands(outcome.reason))
}

/** Writes each finding as an annotation, and fails the step if one is an error. */
export function annotate(findings: Finding[]): void {
  for (const finding of findings) {
    const file = finding.file && escapeWorkflowCommands(escapeInvisible(finding.file))
    // The log shows only an annotation's message, so the message names the place too.
    const place = file ? `${file}:${finding.line}: ` : ''
    const message = clip(escapeWorkflowCommands(place + formatFinding(finding)), MAX_ANNOTATION_CHARS)
    const write = isError(finding) ? error : warning
    write(message, { title: finding.rule, file, startLine: finding.line })
    if (finding.stack && isDebug()) debug(escapeWorkflowCommands(finding.stack))
  }
  if (findings.some(isError)) process.exitCode = 1
}

export async function writeSummary(markdown: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await summary.addRaw(markdown, true).addEOL().write()
}
