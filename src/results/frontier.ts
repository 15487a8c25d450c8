// A curve's Pareto frontier: the points that no other point beats in both throughput and interactivity, joined by
// straight lines. Two runs that share few points can still be compared by their frontiers.

import { highest, lowest } from '../values.js'
import type { Measurement } from './rows.js'

export type Figures = Pick<Measurement, 'throughput' | 'interactivity'>

/** By rising interactivity, and so by falling throughput. */
export type Frontier = Figures[]

const SAMPLE_COUNT = 5

export function findFrontier(points: Figures[]): Frontier {
  const mostInteractiveFirst = points.toSorted(
    (a, b) => b.interactivity - a.interactivity || b.throughput - a.throughput,
  )
  const frontier: Frontier = []
  for (const point of mostInteractiveFirst) {
    const bestThroughputSoFar = frontier.at(-1)?.throughput ?? 0
    if (point.throughput > bestThroughputSoFar) frontier.push(point)
  }
  return frontier.reverse()
}

/** Evenly spaced interactivities, from end to end of the range that all the frontiers cover. None if they only touch. */
export function sampleSharedRange(frontiers: Frontier[]): number[] {
  const from = highest(frontiers.map((frontier) => frontier[0]?.interactivity ?? Infinity))
  const to = lowest(frontiers.map((frontier) => frontier.at(-1)?.interactivity ?? 0))
  if (from >= to) return []
  const step = (to - from) / (SAMPLE_COUNT - 1)
  // Rounding must not put the last sample past the end.
  return Array.from({ length: SAMPLE_COUNT }, (_, index) => Math.min(to, from + step * index))
}

/** The throughput at an interactivity within the frontier's range, on the line between the two nearest points. */
export function interpolateThroughput(frontier: Frontier, interactivity: number): number {
  const rightIndex = frontier.findIndex((point) => point.interactivity >= interactivity)
  const left = frontier[rightIndex - 1]
  const right = frontier[rightIndex]
  if (!left || !right) return right?.throughput ?? 0
  const share = (interactivity - left.interactivity) / (right.interactivity - left.interactivity)
  return left.throughput + share * (right.throughput - left.throughput)
}

/** Whether each point of `loser` is beaten by one of `winner`: no less interactive, at over `factor` times the throughput. */
export function beatsEveryPoint(winner: Frontier, loser: Frontier, factor: number): boolean {
  const isBeaten = ({ throughput, interactivity }: Figures): boolean =>
    winner.some((point) => point.interactivity >= interactivity && point.throughput > throughput * factor)
  return loser.length > 0 && loser.every(isBeaten)
}
