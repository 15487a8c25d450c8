// The `compare` command: reads result files from disk, and compares their curves and eval scores with a baseline.

import type { Command } from 'commander'
import { applyLevels, Refusal } from '../findings/finding.js'
import type { RuleLevels } from '../findings/raised.js'
import { MAX_SUMMARY_SIZE } from '../limits.js'
import { renderComparisonJson } from '../render/results/comparison-json.js'
import { renderComparisonSections } from '../render/results/comparison-markdown.js'
import { renderComparisonText } from '../render/results/comparison-text.js'
import { listSkippedNotes } from '../render/results/comparison-wording.js'
import { joinSections } from '../render/section.js'
import { compareResults, hasUsableRows, type ResultsComparison } from '../results/comparison.js'
import { readResultSet } from '../results/files.js'
import { listResultFindings } from '../results/findings.js'
import { openFolderRevision } from '../revisions/folder.js'
import { type CommandContext, formatExamples } from './command.js'
import { formatFlag } from './flags.js'
import { createPaint, print, printFindings, printNote } from './print.js'

const MARKDOWN_LIMIT = { limit: MAX_SUMMARY_SIZE, restIn: '`--format json`' }

const FORMATS = {
  text: (comparison) => renderComparisonText(comparison, createPaint(process.stdout)),
  markdown: (comparison) => joinSections(renderComparisonSections(comparison, MARKDOWN_LIMIT)),
  json: renderComparisonJson,
} satisfies Record<string, (comparison: ResultsComparison) => string>

interface CompareFlags {
  baseline?: string[]
  appendOnly?: boolean
  trimConc?: boolean
  format: keyof typeof FORMATS
}

export function addCompareCommand(program: Command, context: CommandContext): void {
  program
    .command('compare')
    .description('compare the curves and eval scores of some results with a baseline')
    .argument('<results...>', 'JSON files of results, or folders of them')
    .option('--baseline <paths...>', 'files or folders of the results to compare with')
    .option('--append-only', 'the run only adds points, so it loses no published one')
    .option('--trim-conc', 'the run was trimmed, so do not warn of the published points that it lacks')
    .addOption(formatFlag(Object.keys(FORMATS)))
    .addHelpText('after', formatExamples('compare agg_bmk.json --baseline published.json'))
    .action((paths: string[], flags: CompareFlags) => compareFiles(context, paths, flags))
}

async function readRuleLevels(context: CommandContext): Promise<RuleLevels> {
  const workspace = context.openWorkspace({ needsGit: false })
  const settings = await workspace.readSettingsWithFlags(workspace.files, context.withGlobalFlags({}))
  return settings.rules
}

async function compareFiles(context: CommandContext, paths: string[], flags: CompareFlags): Promise<void> {
  const levels = await readRuleLevels(context)
  const disk = openFolderRevision(context.workingDirectory())
  const results = await readResultSet(disk, paths)
  const baseline = flags.baseline && (await readResultSet(disk, flags.baseline))
  const errors = [...results.errors, ...(baseline?.errors ?? [])]
  if (errors.length > 0) throw new Refusal(errors)

  const comparison = compareResults(results, baseline, { isAppendOnly: flags.appendOnly, isTrimmed: flags.trimConc })
  print(FORMATS[flags.format](comparison))
  // The other formats already say why rows were skipped.
  if (flags.format === 'json') {
    for (const note of listSkippedNotes(comparison)) printNote(note)
  }
  // With no usable row nothing was compared, and a script must not take that for a pass.
  const levelsToApply: RuleLevels = hasUsableRows(results) ? levels : { 'unusable-results': 'error' }
  printFindings(applyLevels(listResultFindings(comparison), levelsToApply))
}
