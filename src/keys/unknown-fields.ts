// What becomes of a field of a key that the schema lacks.

import type { Finding } from '../findings/finding.js'
import { finding, type Place } from '../findings/finding.js'
import { isOneEdit, nearest, say, suggest } from '../findings/text.js'
import { MASTER_FIELDS } from '../generated/master-fields.js'
import type { UnknownField } from '../project/schema.js'
import { COMPUTED_FIELDS, type ExtraFields } from '../project/settings.js'
import { lookUp } from '../values.js'
import type { Content } from '../yaml/parts.js'
import type { Path } from '../yaml/values.js'
import { SCENARIO_TYPES } from './rows.js'

type Level = Exclude<keyof ExtraFields, 'entry'>

/** A field that neither we nor the settings know, and that is no slip of the pen. */
export interface Undeclared {
  name: string
  /** Where the settings could declare it. None inside a map such as `router`. */
  level?: Level
  at(): Place
}

export interface FieldPolicy {
  extra: ExtraFields
  /** Whether an undeclared field is carried, or is an error. */
  tolerates(name: string): boolean
}

export const WORKERS = ['prefill', 'decode', 'worker'] as const

/** Fields that we act on, and where they belong. Declaring one elsewhere would override what we work out. */
const HOMES: [names: string[], home: string][] = [
  [['image', 'model', 'model-prefix', 'precision', 'framework', 'runner', 'multinode', 'disagg'], 'on the config'],
  [['isl', 'osl'], say`on a ${'fixed-seq-len'} item`],
  [['dram-utilization'], say`on an ${'agentic-coding'} item`],
  [
    ['tp', 'pp', 'dcp-size', 'pcp-size', 'ep', 'dp-attn'],
    say`on a worker, or on a row of a config with ${'multinode: false'}`,
  ],
  [[...WORKERS, 'num-nodes'], say`on a row of a config with ${'multinode: true'}`],
  [['kv-p2p-transfer'], say`on a config with ${'multinode: true'}, or on its rows`],
  [['kv-offloading', 'kv-offload-backend'], say`on an ${'agentic-coding'} row`],
  [['conc-list', 'conc-start', 'conc-end', 'spec-decoding', 'srt-recipe', 'eval-srt-recipe'], 'on a search-space row'],
]

/** Fields that we only carry, and that the settings may therefore declare elsewhere too. */
const OTHER_HOMES: typeof HOMES = [
  [['num-worker', 'dwdp-size', 'hardware', 'additional-settings'], 'on a worker'],
  [['power', 'cpu-power', 'require-power', 'gpus-per-worker'], 'on a search-space row'],
  [['spec', 'set'], say`on a ${'video-generation'} item`],
  [['router'], 'on the config or on its rows'],
]

const SOURCES = {
  conc: say`Did you mean ${'conc-list'}?`,
  'node-count': say`A row with ${'worker'} sets it as ${'num-nodes'}.`,
}

const JOBS_RUN_ANYWAY = "Your generator's jobs run all the same."

function levelOf(path: Path): Level | undefined {
  if (path.length === 0) return 'config'
  if (path.at(-2) === 'search-space') return 'row'
  if (WORKERS.some((name) => name === path.at(-1))) return 'worker'
  return /^\d+$/.test(String(path.at(-1))) ? 'scenario' : undefined
}

const fold = (name: string): string => name.toLowerCase().replaceAll('_', '-')

/** The known name that this one is a slip for. */
function meantBy(name: string, here: string[]): string | undefined {
  const near = here.filter((known) => isOneEdit(fold(name), known))
  return nearest(fold(name), near) ?? MASTER_FIELDS.find((known) => known === fold(name))
}

/** The way out for a scenario type that we do not know. */
export function unknownScenarioFix(name: string): Pick<Finding, 'fix' | 'fixWithJobsFrom'> {
  const meant = SCENARIO_TYPES.find((type) => isOneEdit(fold(name), type))
  const choices = meant ? say`Did you mean ${meant}?` : say`The types are ${SCENARIO_TYPES}.`
  const fix = `${choices} ${say`To run another, let your own generator give the jobs, with ${'jobs-from'}.`}`
  return { fix, fixWithJobsFrom: JOBS_RUN_ANYWAY }
}

/** The message and the way out for a field that is refused whether or not the base has it. */
function slip(path: Path, name: string, here: string[]): [string, string] | undefined {
  const level = levelOf(path)
  const notHere = say`${name} is not a field here.`
  if (here.includes(name.split(':')[0] ?? '')) return [notHere, 'Put a space after the colon.']
  const meant = meantBy(name, here)
  const home = HOMES.find(([names]) => meant && names.includes(meant) && !here.includes(meant))?.[1]
  if (path.includes('video-generation') && level === 'row' && home)
    return [notHere, say`A video row has ${['gpus', 'srt-recipe', 'conc-list']}.`]
  if (home) return [notHere, meant === name ? `It belongs ${home}.` : `${say`${meant ?? ''}`} belongs ${home}.`]
  if (level && level !== 'worker' && COMPUTED_FIELDS.includes(name))
    return [notHere, `Jobs already get a field of this name. ${lookUp(SOURCES, name) ?? 'Remove it.'}`]
  if (!meant) return undefined
  if (here.includes(meant)) return [notHere, say`Did you mean ${meant}?`]
  const other = OTHER_HOMES.find(([names]) => names.includes(meant))?.[1]
  return [notHere, `${say`${meant}`} belongs ${other ?? 'on another level'}.`]
}

/** Decides on each unknown field of a key, and notes the names that it lets pass. */
export class UnknownFields {
  readonly declared: string[] = []
  readonly undeclared: Undeclared[] = []

  constructor(
    private readonly content: Content,
    private readonly policy: FieldPolicy,
  ) {}

  readonly decide: UnknownField = (path, name, here) => {
    const level = levelOf(path)
    const at = (): Place => this.content.at(...path, name)
    const isMovable = level === 'worker' || !HOMES.some(([names]) => names.includes(name))
    if (level && isMovable && this.policy.extra[level].includes(name)) {
      this.declared.push(name)
      return 'allow'
    }
    if (level && path.includes('agentic-coding') && ['offloading', 'duration'].includes(name)) {
      const message = say`${name} is from the agentic layout before July 2026, which is not supported.`
      const fix = say`Use ${'kv-offloading'} and ${'kv-offload-backend'} on rows, and leave out ${'duration'}.`
      return finding('unsupported-layout', at(), message, fix)
    }
    if (path.join() === 'scenarios') {
      const { fix, fixWithJobsFrom } = unknownScenarioFix(name)
      return finding('unknown-field', at(), say`${name} is not a scenario type.`, fix, { fixWithJobsFrom })
    }
    const words = slip(path, name, here)
    if (words) return finding('unknown-field', at(), ...words)
    this.undeclared.push({ name, level, at })
    if (this.policy.tolerates(name)) return 'allow'
    const declare = level
      ? say`declare it under ${`extra-fields.${level}`} in the settings`
      : say`let your own generator give the jobs, with ${'jobs-from'}`
    const fix = `${suggest(name, here)}Correct or remove it, or ${declare}.`
    const fixWithJobsFrom = level ? undefined : JOBS_RUN_ANYWAY
    return finding('unknown-field', at(), say`${name} is not a field here.`, fix, { fixWithJobsFrom })
  }
}
