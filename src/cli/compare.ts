import { Refusal } from '../findings/finding.js'
import { MAX_SUMMARY_SIZE } from '../limits.js'
import { skippedLines } from '../render/curve-wording.js'
import { curvesMarkdown } from '../render/results.js'
import { curvesText } from '../render/terminal.js'
import type { Comparing } from '../results/curves.js'
import { compareResults } from '../results/curves.js'
import { readRows } from '../results/files.js'
import type { Figures } from '../results/frontier.js'
import { folderRevision } from '../revisions/work-tree.js'
import type { Fields } from '../values.js'
import { sum } from '../values.js'
import { note, paintFor, print } from './print.js'

const skippedCount = ({ skipped }: Comparing): number =>
  sum(Object.values(skipped).flatMap((reasons) => [...reasons.values()]))

const figuresOf = ({ throughput, interactivity }: Figures): Figures => ({ throughput, interactivity })

const asJson = (comparing: Comparing): Fields => ({
  curves: comparing.curves.map(({ name, verdict, change, frontierChange, points }) => ({
    ...name,
    verdict,
    change: change ?? null,
    'frontier-change': frontierChange ?? null,
    points: points.map(({ run, baseline }) => ({
      topology: run.topology,
      conc: run.conc,
      ...figuresOf(run),
      baseline: baseline ? figuresOf(baseline) : null,
      change: baseline ? run.throughput / baseline.throughput : null,
    })),
  })),
  skipped: skippedCount(comparing),
})

const FORMATS = {
  text: (comparing) => curvesText(comparing, paintFor(process.stdout)),
  markdown: (comparing) => curvesMarkdown(comparing, MAX_SUMMARY_SIZE, '`--format json`'),
  json: (comparing) => JSON.stringify(asJson(comparing)),
} satisfies Record<string, (comparing: Comparing) => string>

export interface CompareFlags {
  baseline?: string[]
  format: keyof typeof FORMATS
}

export async function compareFiles(folder: string, paths: string[], { baseline, format }: CompareFlags): Promise<void> {
  const disk = folderRevision(folder)
  const [own, old] = [await readRows(disk, paths), baseline && (await readRows(disk, baseline))]
  const faults = [...own.faults, ...(old?.faults ?? [])]
  if (faults.length > 0) throw new Refusal(faults)
  const comparing = compareResults(own, old)
  print(FORMATS[format](comparing))
  if (format === 'json') for (const line of skippedLines(comparing)) note(line)
}
