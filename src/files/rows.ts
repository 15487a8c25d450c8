import type * as Written from '../generated/master.js'
import { isMap } from '../values.js'
import type { Path } from '../yaml/values.js'

export const SCENARIO_TYPES = ['fixed-seq-len', 'agentic-coding'] as const
export type ScenarioType = (typeof SCENARIO_TYPES)[number]

/** A search-space row as its file has it, with the scenario item around it. */
export interface WrittenRow {
  type: ScenarioType
  scenario: Partial<Written.FixedScenario & Written.AgenticScenario>
  row: Partial<Written.AgenticRow & Written.MultiNodeAgenticRow>
  path: Path
}

const mapsIn = <T>(list: T[] | undefined): [number, T][] =>
  Array.isArray(list) ? [...list.entries()].filter(([, item]) => isMap(item)) : []

/** The rows in the order that they run. It passes over what has the wrong shape, so a faulty key can be checked too. */
export function writtenRows(config: Written.Config): WrittenRow[] {
  const lists: [ScenarioType, Path, WrittenRow['scenario'][] | undefined][] = [
    ['fixed-seq-len', ['seq-len-configs'], config['seq-len-configs']],
    ['fixed-seq-len', ['scenarios', 'fixed-seq-len'], config.scenarios?.['fixed-seq-len']],
    ['agentic-coding', ['scenarios', 'agentic-coding'], config.scenarios?.['agentic-coding']],
  ]
  return lists.flatMap(([type, top, scenarios]) =>
    mapsIn(scenarios).flatMap(([item, scenario]) =>
      mapsIn(scenario['search-space']).map(([index, row]) => ({
        type,
        scenario,
        row,
        path: [...top, item, 'search-space', index],
      })),
    ),
  )
}
