// Everything that we hand to the runner: outputs, annotations, the summary and the log.

import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { debug, error, info, isDebug, setOutput, summary, warning } from '@actions/core'
import { OPEN } from '../event/gate.js'
import { type Finding, isError, sentence } from '../findings/finding.js'
import { clip, visible } from '../findings/text.js'
import { MAX_ANNOTATION_CHARS } from '../limits.js'
import { defuseCommands } from '../render/log.js'
import { unmaskable } from '../render/masking.js'
import { outputsOf, planFileOf } from '../render/outputs.js'
import { emptyOutcome, NO_REFS } from '../sweep/sweep.js'
import { NO_TICKET } from '../sweep/ticket.js'
import type { Result } from './command.js'

export function writeOutputs({ reason, findings, ticket = NO_TICKET, ...result }: Result): void {
  // Every output is always set, also by a command that plans nothing.
  const outcome = result.outcome ?? emptyOutcome({ ...OPEN, reason }, NO_REFS, findings)
  const planFile = join(mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'sweep-matrix-')), 'plan.json')
  writeFileSync(planFile, JSON.stringify(planFileOf(outcome)))
  for (const [name, value] of Object.entries({ ...outputsOf(outcome), ticket }))
    setOutput(name, unmaskable(typeof value === 'string' ? value : JSON.stringify(value)))
  setOutput('plan-file', planFile)
  info(defuseCommands(outcome.reason))
}

export function annotate(findings: Finding[]): void {
  for (const one of findings) {
    const file = one.file && defuseCommands(visible(one.file))
    // The log shows only the message, so it names the place too.
    const message = clip(defuseCommands(`${file ? `${file}:${one.line}: ` : ''}${sentence(one)}`), MAX_ANNOTATION_CHARS)
    const write = isError(one) ? error : warning
    write(message, { title: one.rule, file, startLine: one.line })
    if (one.stack && isDebug()) debug(defuseCommands(one.stack))
  }
  if (findings.some(isError)) process.exitCode = 1
}

export async function writeSummary(markdown: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await summary.addRaw(markdown, true).addEOL().write()
}
