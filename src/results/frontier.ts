// A curve's Pareto frontier: the points that no other beats in both throughput and interactivity.

import { highest, lowest } from '../values.js'
import type { Measurement } from './rows.js'
export type Figures = Pick<Measurement, 'throughput' | 'interactivity'>

const STEPS = 5

/** By rising interactivity. */
export function frontierOf(points: Figures[]): Figures[] {
  const frontier: Figures[] = []
  for (const point of points.toSorted((a, b) => b.interactivity - a.interactivity || b.throughput - a.throughput))
    if (point.throughput > (frontier.at(-1)?.throughput ?? 0)) frontier.push(point)
  return frontier.reverse()
}

/** Evenly spaced interactivities, ends included, that all the frontiers reach. None if they only touch. */
export function sharedInteractivities(frontiers: Figures[][]): number[] {
  const from = highest(frontiers.map((frontier) => frontier[0]?.interactivity ?? Infinity))
  const to = lowest(frontiers.map((frontier) => frontier.at(-1)?.interactivity ?? 0))
  return from < to
    ? Array.from({ length: STEPS }, (_, step) => Math.min(to, from + ((to - from) * step) / (STEPS - 1)))
    : []
}

/** On the straight line between the two neighbouring points. */
export function throughputAt(frontier: Figures[], interactivity: number): number {
  const index = frontier.findIndex((point) => point.interactivity >= interactivity)
  const [left, right] = [frontier[index - 1], frontier[index]]
  if (!left || !right) return right?.throughput ?? 0
  const share = (interactivity - left.interactivity) / (right.interactivity - left.interactivity)
  return left.throughput + share * (right.throughput - left.throughput)
}
