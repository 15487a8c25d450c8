// The types of a key as it is written in a master file, and a way to list its rows.
// A key has a list of items for each scenario type, and each item has a `search-space`, which is a list of rows.

import type * as Written from '../generated/master.js'
import { isMap } from '../values.js'
import type { FieldPath } from '../yaml/values.js'

export const SCENARIO_TYPES = ['fixed-seq-len', 'agentic-coding', 'video-generation'] as const
export type ScenarioType = (typeof SCENARIO_TYPES)[number]

/** The types that run when none is named. Video runs only where it is asked for by name. */
export const DEFAULT_SCENARIO_TYPES: readonly ScenarioType[] = ['fixed-seq-len', 'agentic-coding']

type ScenarioItem<Scenario, Row> = Omit<Scenario, 'search-space'> & { 'search-space': Row[] }

interface Scenarios<Fixed, Agentic> {
  /** The older spelling of `scenarios.fixed-seq-len`. */
  'seq-len-configs'?: ScenarioItem<Written.FixedScenario, Fixed>[]
  scenarios?: {
    'fixed-seq-len'?: ScenarioItem<Written.FixedScenario, Fixed>[]
    'agentic-coding'?: ScenarioItem<Written.AgenticScenario, Agentic>[]
    'video-generation'?: ScenarioItem<Written.VideoScenario, Written.VideoRow>[]
  }
}

/** The schema chooses a key's rows by `multinode`, which its generated type cannot say. */
export type WrittenConfig = Omit<Written.Config, 'multinode' | 'scenarios' | 'seq-len-configs'> &
  (
    | ({ multinode: false } & Scenarios<Written.SingleNodeRow, Written.AgenticRow>)
    | ({ multinode: true } & Scenarios<Written.MultiNodeRow, Written.MultiNodeAgenticRow>)
  )

interface RowInItem<Shape, Scenario, Row> {
  shape: Shape
  scenario: ScenarioItem<Scenario, Row>
  row: Row
  /** From the key to the row. */
  path: FieldPath
}

/** A search-space row, with the scenario item around it. */
export type WrittenRow =
  | RowInItem<'single-node', Written.FixedScenario, Written.SingleNodeRow>
  | RowInItem<'multi-node', Written.FixedScenario, Written.MultiNodeRow>
  | RowInItem<'agentic', Written.AgenticScenario, Written.AgenticRow>
  | RowInItem<'multi-node-agentic', Written.AgenticScenario, Written.MultiNodeAgenticRow>
  | RowInItem<'video', Written.VideoScenario, Written.VideoRow>

/** A row's shape says which fields it has. It follows from its scenario type and the key's `multinode`. */
export type Shape = WrittenRow['shape']

/** The shapes whose jobs can be evaluated. */
export type EvalShape = Exclude<Shape, 'video'>

export const SCENARIO_TYPE_OF_SHAPE: Record<Shape, ScenarioType> = {
  'single-node': 'fixed-seq-len',
  'multi-node': 'fixed-seq-len',
  agentic: 'agentic-coding',
  'multi-node-agentic': 'agentic-coding',
  video: 'video-generation',
}

/** The fields of a multi-node row that hold a worker. */
export const WORKER_ROLES = ['prefill', 'decode', 'worker'] as const

function listRowsOfItems<S extends Shape, Scenario, Row>(
  shape: S,
  listPath: FieldPath,
  items: ScenarioItem<Scenario, Row>[] | undefined,
): RowInItem<S, Scenario, Row>[] {
  if (!Array.isArray(items)) return []
  const rows: RowInItem<S, Scenario, Row>[] = []
  for (const [itemIndex, scenario] of items.entries()) {
    if (!isMap(scenario) || !Array.isArray(scenario['search-space'])) continue
    for (const [rowIndex, row] of scenario['search-space'].entries()) {
      if (isMap(row)) rows.push({ shape, scenario, row, path: [...listPath, itemIndex, 'search-space', rowIndex] })
    }
  }
  return rows
}

function listFixedAndAgenticRows<F extends Shape, A extends Shape, FixedRow, AgenticRow>(
  config: Scenarios<FixedRow, AgenticRow>,
  fixedShape: F,
  agenticShape: A,
): (RowInItem<F, Written.FixedScenario, FixedRow> | RowInItem<A, Written.AgenticScenario, AgenticRow>)[] {
  return [
    ...listRowsOfItems(fixedShape, ['seq-len-configs'], config['seq-len-configs']),
    ...listRowsOfItems(fixedShape, ['scenarios', 'fixed-seq-len'], config.scenarios?.['fixed-seq-len']),
    ...listRowsOfItems(agenticShape, ['scenarios', 'agentic-coding'], config.scenarios?.['agentic-coding']),
  ]
}

/** A key's rows, in the order that they run. It skips values of the wrong type, so an invalid key can be checked too. */
export function listWrittenRows(config: WrittenConfig): WrittenRow[] {
  const rows = config.multinode
    ? listFixedAndAgenticRows(config, 'multi-node', 'multi-node-agentic')
    : listFixedAndAgenticRows(config, 'single-node', 'agentic')
  const videoRows = listRowsOfItems('video', ['scenarios', 'video-generation'], config.scenarios?.['video-generation'])
  return [...rows, ...videoRows]
}
