// The `compare` command: reads result files from disk, and says which curves are faster or slower than a baseline.

import type { Command } from 'commander'
import { Refusal } from '../findings/finding.js'
import { MAX_SUMMARY_SIZE } from '../limits.js'
import { skippedLines } from '../render/results/curve-wording.js'
import { renderCurvesText } from '../render/results/curves-text.js'
import { curvesMarkdown } from '../render/results/results-markdown.js'
import { type Comparing, compareResults } from '../results/curves.js'
import { readRows } from '../results/files.js'
import type { Figures } from '../results/frontier.js'
import { openFolderRevision } from '../revisions/work-tree.js'
import { type Fields, sum } from '../values.js'
import { type CommandContext, formatExamples } from './command.js'
import { formatFlag } from './flags.js'
import { createPaint, print, printNote } from './print.js'

const FORMATS = {
  text: (comparison) => renderCurvesText(comparison, createPaint(process.stdout)),
  markdown: (comparison) => curvesMarkdown(comparison, MAX_SUMMARY_SIZE, '`--format json`'),
  json: (comparison) => JSON.stringify(toJson(comparison)),
} satisfies Record<string, (comparison: Comparing) => string>

interface CompareFlags {
  baseline?: string[]
  format: keyof typeof FORMATS
}

export function addCompareCommand(program: Command, context: CommandContext): void {
  program
    .command('compare')
    .description('say which curves of some results are faster or slower than a baseline')
    .argument('<results...>', 'JSON files of results, or folders of them')
    .option('--baseline <paths...>', 'files or folders of the results to compare with')
    .addOption(formatFlag(Object.keys(FORMATS)))
    .addHelpText('after', formatExamples('compare agg_bmk.json --baseline published.json'))
    .action((paths: string[], flags: CompareFlags) => compareFiles(context.workingDirectory(), paths, flags))
}

function countSkippedRows({ skipped }: Comparing): number {
  return sum(Object.values(skipped).flatMap((countsByReason) => [...countsByReason.values()]))
}

const pickFigures = ({ throughput, interactivity }: Figures): Figures => ({ throughput, interactivity })

/** What `--format json` prints. Users' scripts read these names, and a missing value is null. */
function toJson(comparison: Comparing): Fields {
  const curves = comparison.curves.map(({ name, verdict, change, frontierChange, points }) => ({
    ...name,
    verdict,
    change: change ?? null,
    'frontier-change': frontierChange ?? null,
    points: points.map(({ run, baseline }) => ({
      topology: run.topology,
      conc: run.conc,
      ...pickFigures(run),
      baseline: baseline ? pickFigures(baseline) : null,
      change: baseline ? run.throughput / baseline.throughput : null,
    })),
  }))
  return { curves, skipped: countSkippedRows(comparison) }
}

async function compareFiles(folder: string, paths: string[], flags: CompareFlags): Promise<void> {
  const disk = openFolderRevision(folder)
  const results = await readRows(disk, paths)
  const baseline = flags.baseline && (await readRows(disk, flags.baseline))
  const errors = [...results.faults, ...(baseline?.faults ?? [])]
  if (errors.length > 0) throw new Refusal(errors)

  const comparison = compareResults(results, baseline)
  print(FORMATS[flags.format](comparison))
  // The other formats already say why rows were skipped.
  if (flags.format === 'json') {
    for (const line of skippedLines(comparison)) printNote(line)
  }
}
