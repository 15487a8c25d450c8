// Gives each curve of a run its verdict against the baseline: faster, slower, mixed, the same, or new.

import { type Curve, getCurveId } from '../keys/curve.js'
import { groupBy, highest, lowest, sum } from '../values.js'
import {
  beatsEveryPoint,
  type Figures,
  type Frontier,
  findFrontier,
  interpolateThroughput,
  sampleSharedRange,
} from './frontier.js'
import { type PointPairs, pairPoints } from './point-pairs.js'
import type { Measurement } from './rows.js'

/** In the order in which curves are listed. */
export const CURVE_VERDICTS = ['slower', 'mixed', 'faster', 'same', 'new'] as const
export type CurveVerdict = (typeof CURVE_VERDICTS)[number]

// Results of consecutive nights mostly stay within these margins. docs/results.md has the figures.
const MEAN_MARGIN = 0.05
const SINGLE_POINT_MARGIN = 0.15
const FRONTIER_MARGIN = 0.2
/** How far lost points may cut a curve's best throughput or interactivity without a warning. */
const SHORTFALL_MARGIN = 0.2

/** How the run was planned, where that explains why it lacks published points. */
export interface RunKind {
  /** It adds to the published curves, and replaces none. */
  isAppendOnly?: boolean
  /** It ran only each recipe's lowest concurrency. */
  isTrimmed?: boolean
}

/** The throughput of both frontiers at one interactivity. */
export interface FrontierSample {
  interactivity: number
  run: number
  baseline?: number
}

/** Ratios of the run's figure to the baseline's, such as 1.12. Each is absent where there is nothing to compare. */
interface Changes {
  /** The geometric mean over the points that both sides have. */
  throughputChange?: number
  /** Likewise. */
  interactivityChange?: number
  /** Of the point whose throughput fell most, if that is by more than noise. */
  pointDrop?: number
  /** The geometric mean over the samples where the frontiers overlap. */
  frontierChange?: number
}

interface Judgement {
  verdict: CurveVerdict
  /** What the verdict rests on. `dominance` is for frontiers that do not overlap, of which one beats the other. */
  basis?: 'points' | 'frontier' | 'dominance'
}

/** An end of the published curve that the run falls far short of, since it lacks the point there. */
export interface Shortfall {
  figure: keyof Figures
  runBest: number
  baselineBest: number
}

export interface CurveComparison extends PointPairs, Changes, Judgement {
  curve: Curve
  /** Where the frontiers overlap, or else along the run's alone. */
  samples: FrontierSample[]
  shortfalls: Shortfall[]
}

/** Drops floating-point noise, so that a change of exactly 5% is not taken for one of over 5%. */
const roundRatio = (ratio: number): number => Number(ratio.toPrecision(10))

function geometricMean(ratios: number[]): number | undefined {
  if (ratios.length === 0) return undefined
  return roundRatio(Math.exp(sum(ratios.map(Math.log)) / ratios.length))
}

function sampleFrontiers(run: Frontier, baseline: Frontier): FrontierSample[] {
  const shared = sampleSharedRange([run, baseline])
  const overlaps = shared.length > 0
  return (overlaps ? shared : sampleSharedRange([run])).map((interactivity) => ({
    interactivity,
    run: interpolateThroughput(run, interactivity),
    baseline: overlaps ? interpolateThroughput(baseline, interactivity) : undefined,
  }))
}

function measureChanges({ points }: PointPairs, samples: FrontierSample[]): Changes {
  const listRatios = (figure: keyof Figures): number[] =>
    points.flatMap(({ run, baseline }) => (baseline ? run[figure] / baseline[figure] : []))
  const throughputRatios = listRatios('throughput')
  const lowestRatio = roundRatio(lowest(throughputRatios))
  return {
    throughputChange: geometricMean(throughputRatios),
    interactivityChange: geometricMean(listRatios('interactivity')),
    pointDrop: lowestRatio < 1 - SINGLE_POINT_MARGIN ? lowestRatio : undefined,
    frontierChange: geometricMean(samples.flatMap(({ run, baseline }) => (baseline ? run / baseline : []))),
  }
}

function judgeByPoints({ throughputChange = 1, interactivityChange = 1, pointDrop }: Changes): Judgement {
  const gains = Math.max(throughputChange, interactivityChange) > 1 + MEAN_MARGIN
  const loses = Math.min(throughputChange, interactivityChange) < 1 - MEAN_MARGIN || pointDrop !== undefined
  if (gains) return { verdict: loses ? 'mixed' : 'faster', basis: 'points' }
  return { verdict: loses ? 'slower' : 'same', basis: 'points' }
}

function judgeByFrontiers({ frontierChange }: Changes, run: Frontier, baseline: Frontier): Judgement {
  if (frontierChange !== undefined) {
    if (frontierChange > 1 + FRONTIER_MARGIN) return { verdict: 'faster', basis: 'frontier' }
    return { verdict: frontierChange < 1 - FRONTIER_MARGIN ? 'slower' : 'same', basis: 'frontier' }
  }
  if (beatsEveryPoint(run, baseline, 1 + FRONTIER_MARGIN)) return { verdict: 'faster', basis: 'dominance' }
  if (beatsEveryPoint(baseline, run, 1 + FRONTIER_MARGIN)) return { verdict: 'slower', basis: 'dominance' }
  return { verdict: 'new' }
}

function findShortfalls({ points, baselinePoints, lostPoints }: PointPairs): Shortfall[] {
  const shortfalls: Shortfall[] = []
  for (const figure of ['throughput', 'interactivity'] as const) {
    const runBest = highest(points.map(({ run }) => run[figure]))
    const baselineBest = highest(baselinePoints.map((point) => point[figure]))
    const isBestLost = lostPoints.some((point) => point[figure] === baselineBest)
    if (isBestLost && roundRatio(runBest / baselineBest) < 1 - SHORTFALL_MARGIN) {
      shortfalls.push({ figure, runBest, baselineBest })
    }
  }
  return shortfalls
}

function compareCurve(curve: Curve, pairs: PointPairs, { isAppendOnly, isTrimmed }: RunKind): CurveComparison {
  const { points, baselinePoints } = pairs
  const runFrontier = findFrontier(points.map(({ run }) => run))
  const baselineFrontier = findFrontier(baselinePoints)
  const samples = sampleFrontiers(runFrontier, baselineFrontier)
  const changes = measureChanges(pairs, samples)
  const hasEnoughPairs = points.filter(({ baseline }) => baseline).length * 2 >= points.length
  const judgement = hasEnoughPairs ? judgeByPoints(changes) : judgeByFrontiers(changes, runFrontier, baselineFrontier)
  const lostPoints = isAppendOnly ? [] : pairs.lostPoints
  const shortfalls = isAppendOnly || isTrimmed ? [] : findShortfalls(pairs)
  return { curve, points, baselinePoints, lostPoints, ...changes, ...judgement, samples, shortfalls }
}

export const hasLoss = ({ verdict }: CurveComparison): boolean => verdict === 'slower' || verdict === 'mixed'

/** Whether the curve gets a warning. */
export const isBadNews = (curve: CurveComparison): boolean => hasLoss(curve) || curve.shortfalls.length > 0

/** How far the curve has moved, in either direction. */
function measureDistance(curve: CurveComparison): number {
  const ratios = curve.basis === 'points' ? [curve.throughputChange, curve.interactivityChange] : [curve.frontierChange]
  return highest(ratios.map((ratio) => Math.abs(Math.log(ratio ?? 1))))
}

function compareWorstFirst(a: CurveComparison, b: CurveComparison): number {
  return (
    Number(isBadNews(b)) - Number(isBadNews(a)) ||
    CURVE_VERDICTS.indexOf(a.verdict) - CURVE_VERDICTS.indexOf(b.verdict) ||
    measureDistance(b) - measureDistance(a) ||
    (getCurveId(a.curve) < getCurveId(b.curve) ? -1 : 1)
  )
}

/** The run's curves, with the worst news first. */
export function compareCurves(run: Measurement[], baseline: Measurement[], runKind: RunKind): CurveComparison[] {
  const baselineByCurve = groupBy(baseline, ({ curve }) => getCurveId(curve))
  const runByCurve = groupBy(run, ({ curve }) => getCurveId(curve))
  const curves = Array.from(runByCurve, ([id, rows]) =>
    compareCurve(rows[0].curve, pairPoints(rows, baselineByCurve.get(id) ?? []), runKind),
  )
  return curves.sort(compareWorstFirst)
}
