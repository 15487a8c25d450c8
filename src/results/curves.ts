// Whether each curve of a run is faster or slower than the baseline's.

import { groupBy, sum } from '../values.js'
import { type Rows, wasRead } from './files.js'
import { frontierOf, sharedInteractivities, throughputAt } from './frontier.js'
import type { CurveName, Measurement } from './rows.js'
/** In the order in which curves are listed. */
export const VERDICTS = ['slower', 'faster', 'same', 'new'] as const
export type Verdict = (typeof VERDICTS)[number]

/** Published results of consecutive nights mostly stay within these. docs/results.md has the figures. */
const POINT_BAND = 0.05
const FRONTIER_BAND = 0.2

export interface ComparedPoint {
  run: Measurement
  baseline?: Measurement
}

/** The throughput of both frontiers at one interactivity. */
export interface Step {
  interactivity: number
  run: number
  baseline?: number
}

export interface Curve {
  name: CurveName
  verdict: Verdict
  /** Which of the two ratios gave the verdict. */
  basis?: 'points' | 'frontier'
  change?: number
  frontierChange?: number
  points: ComparedPoint[]
  /** Where the frontiers overlap; else along the run's alone. */
  steps: Step[]
}

export interface Comparing {
  curves: Curve[]
  skipped: Record<'results' | 'baseline', Rows['skipped']>
  hasBaseline: boolean
  unreadFiles: number
}

const curveId = ({ curve }: Measurement): string => JSON.stringify(Object.values(curve))
const pointId = ({ topology, conc }: Measurement): string => `${topology} ${conc}`

/** Rounded, so that exactly 5% is not beyond 5%. */
const geometricMean = (ratios: number[]): number | undefined =>
  ratios.length > 0 ? Number(Math.exp(sum(ratios.map(Math.log)) / ratios.length).toPrecision(10)) : undefined

/** Of two rows for a point the later counts, and of two of one date the faster, whatever the order of the files. */
const latest = (rows: Measurement[]): Map<string, Measurement> =>
  new Map(rows.toSorted((a, b) => a.date - b.date || a.throughput - b.throughput).map((row) => [pointId(row), row]))

function stepsOf(...sides: [run: Measurement[], baseline: Measurement[]]): Step[] {
  const [run, baseline] = [frontierOf(sides[0]), frontierOf(sides[1])]
  const shared = sharedInteractivities([run, baseline])
  return (shared.length > 0 ? shared : sharedInteractivities([run])).map((interactivity) => ({
    interactivity,
    run: throughputAt(run, interactivity),
    baseline: shared.length > 0 ? throughputAt(baseline, interactivity) : undefined,
  }))
}

export const ratioOf = ({ basis, change, frontierChange }: Omit<Curve, 'verdict'>): number | undefined =>
  basis === 'points' ? change : frontierChange

function verdictOf(ratio: number | undefined, band: number): Verdict {
  if (ratio === undefined) return 'new'
  return ratio > 1 + band ? 'faster' : ratio < 1 - band ? 'slower' : 'same'
}

function curveOf(rows: [Measurement, ...Measurement[]], baselineRows: Measurement[]): Curve {
  const [own, old] = [[...latest(rows).values()], latest(baselineRows)]
  own.sort((a, b) => (a.topology < b.topology ? -1 : Number(a.topology > b.topology)) || a.conc - b.conc)
  const points = own.map((run) => ({ run, baseline: old.get(pointId(run)) }))
  const ratios = points.flatMap(({ run, baseline }) => (baseline ? run.throughput / baseline.throughput : []))
  const steps = stepsOf(own, [...old.values()])
  const frontierChange = geometricMean(steps.flatMap(({ run, baseline }) => (baseline ? run / baseline : [])))
  const basis: Curve['basis'] = ratios.length * 2 >= points.length ? 'points' : frontierChange ? 'frontier' : undefined
  const curve = { name: rows[0].curve, basis, change: geometricMean(ratios), frontierChange, points, steps }
  return { ...curve, verdict: verdictOf(ratioOf(curve), basis === 'points' ? POINT_BAND : FRONTIER_BAND) }
}

export function compareResults(results: Rows, baseline?: Rows): Comparing {
  const old = groupBy(baseline?.measurements ?? [], curveId)
  const size = (curve: Curve): number => Math.abs(Math.log(ratioOf(curve) ?? 1))
  const curves = [...groupBy(results.measurements, curveId)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, rows]) => curveOf(rows, old.get(id) ?? []))
    .sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || size(b) - size(a))
  const skipped = { results: results.skipped, baseline: baseline?.skipped ?? new Map() }
  return {
    curves,
    skipped,
    // Against a baseline that could not be read, every curve would pass for new.
    hasBaseline: baseline !== undefined && wasRead(baseline),
    unreadFiles: results.faults.length + (baseline?.faults.length ?? 0),
  }
}
