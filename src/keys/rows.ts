// A key as its file has it, once the schema has passed it.

import type * as Written from '../generated/master.js'
import { isMap } from '../values.js'
import type { Path } from '../yaml/values.js'

export const SCENARIO_TYPES = ['fixed-seq-len', 'agentic-coding', 'video-generation'] as const
export type ScenarioType = (typeof SCENARIO_TYPES)[number]

/** Video runs only where it is asked for by name. */
export const DEFAULT_TYPES: readonly ScenarioType[] = ['fixed-seq-len', 'agentic-coding']

type Item<Scenario, Row> = Omit<Scenario, 'search-space'> & { 'search-space': Row[] }

interface Scenarios<Fixed, Agentic> {
  'seq-len-configs'?: Item<Written.FixedScenario, Fixed>[]
  scenarios?: {
    'fixed-seq-len'?: Item<Written.FixedScenario, Fixed>[]
    'agentic-coding'?: Item<Written.AgenticScenario, Agentic>[]
    'video-generation'?: Item<Written.VideoScenario, Written.VideoRow>[]
  }
}

/** The schema chooses a key's rows by `multinode`, which its generated type cannot say. */
export type WrittenConfig = Omit<Written.Config, 'multinode' | 'scenarios' | 'seq-len-configs'> &
  (
    | ({ multinode: false } & Scenarios<Written.SingleNodeRow, Written.AgenticRow>)
    | ({ multinode: true } & Scenarios<Written.MultiNodeRow, Written.MultiNodeAgenticRow>)
  )

interface RowOf<Shape, Scenario, Row> {
  shape: Shape
  scenario: Item<Scenario, Row>
  row: Row
  path: Path
}

/** A search-space row, with the scenario item around it. */
export type WrittenRow =
  | RowOf<'single-node', Written.FixedScenario, Written.SingleNodeRow>
  | RowOf<'multi-node', Written.FixedScenario, Written.MultiNodeRow>
  | RowOf<'agentic', Written.AgenticScenario, Written.AgenticRow>
  | RowOf<'multi-node-agentic', Written.AgenticScenario, Written.MultiNodeAgenticRow>
  | RowOf<'video', Written.VideoScenario, Written.VideoRow>

export type Shape = WrittenRow['shape']
export type EvalShape = Exclude<Shape, 'video'>

export const TYPE_OF: Record<Shape, ScenarioType> = {
  'single-node': 'fixed-seq-len',
  'multi-node': 'fixed-seq-len',
  agentic: 'agentic-coding',
  'multi-node-agentic': 'agentic-coding',
  video: 'video-generation',
}

const mapsIn = <T>(list: T[] | undefined): [number, T][] =>
  Array.isArray(list) ? [...list.entries()].filter(([, item]) => isMap(item)) : []

function rowsIn<S extends Shape, Scenario, Row>(
  shape: S,
  top: Path,
  items: Item<Scenario, Row>[] | undefined,
): RowOf<S, Scenario, Row>[] {
  return mapsIn(items).flatMap(([item, scenario]) =>
    mapsIn<Row>(scenario['search-space']).map(([index, row]) => ({
      shape,
      scenario,
      row,
      path: [...top, item, 'search-space', index],
    })),
  )
}

function rowsOf<F extends Shape, A extends Shape, Fixed, Agentic>(
  config: Scenarios<Fixed, Agentic>,
  fixed: F,
  agentic: A,
): (RowOf<F, Written.FixedScenario, Fixed> | RowOf<A, Written.AgenticScenario, Agentic>)[] {
  return [
    ...rowsIn(fixed, ['seq-len-configs'], config['seq-len-configs']),
    ...rowsIn(fixed, ['scenarios', 'fixed-seq-len'], config.scenarios?.['fixed-seq-len']),
    ...rowsIn(agentic, ['scenarios', 'agentic-coding'], config.scenarios?.['agentic-coding']),
  ]
}

/** The rows in the order that they run. It passes over what has the wrong shape, so a faulty key can be checked too. */
export function writtenRows(config: WrittenConfig): WrittenRow[] {
  return [
    ...(config.multinode
      ? rowsOf(config, 'multi-node', 'multi-node-agentic')
      : rowsOf(config, 'single-node', 'agentic')),
    ...rowsIn('video', ['scenarios', 'video-generation'], config.scenarios?.['video-generation']),
  ]
}
