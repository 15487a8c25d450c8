// Decides what happens to a field of a key that the schema does not allow where it is written.
// A fork's own field is carried into the jobs. A typo or a misplaced field is an error, with a hint.

import { type Finding, finding, type Place } from '../findings/finding.js'
import { findNearestName, isOneEditAway, say, suggestName } from '../findings/text.js'
import { MASTER_FIELDS } from '../generated/master-fields.js'
import type { ExtraChoices, UnknownFieldHandler } from '../project/schema.js'
import { COMPUTED_FIELDS, type ExtraFields } from '../project/settings.js'
import { lookUp } from '../values.js'
import type { YamlContent } from '../yaml/parts.js'
import type { FieldPath } from '../yaml/values.js'
import { SCENARIO_TYPES, WORKER_ROLES } from './rows.js'

/** The parts of a key for which the setting `extra-fields` can declare fields. */
type FieldLevel = Exclude<keyof ExtraFields, 'entry'>

/** A field that neither the schema nor the settings know, and that does not look like a typo. */
export interface UndeclaredKeyField {
  name: string
  /** Where the settings could declare it. Absent inside a map such as `router`, which takes no extra fields. */
  level?: FieldLevel
  at(): Place
}

export interface FieldPolicy {
  /** The fields that the settings declare. */
  extraFields: ExtraFields
  /** The values that the settings declare. */
  extraValues: ExtraChoices
  /** Whether an undeclared field is carried into the jobs. If not, it is an error. */
  allowsUndeclared(name: string): boolean
}

const JOBS_RUN_ANYWAY = "Your generator's jobs run all the same."

/** The schema has these only inside maps such as `router`, so a fork is free to use them as fields of a key. */
const NESTED_NAMES = ['name', 'version']

/** Where known fields belong, for the hint on a misplaced one. */
const FIELD_PLACES: { names: string[]; where: string }[] = [
  {
    names: ['image', 'model', 'model-prefix', 'precision', 'framework', 'runner', 'multinode', 'disagg'],
    where: 'on the config',
  },
  { names: ['router'], where: 'on the config or on its rows' },
  { names: ['kv-p2p-transfer'], where: say`on a config with ${'multinode: true'}, or on its rows` },
  { names: ['isl', 'osl'], where: say`on a ${'fixed-seq-len'} item` },
  { names: ['dram-utilization'], where: say`on an ${'agentic-coding'} item` },
  { names: ['spec', 'set'], where: say`on a ${'video-generation'} item` },
  {
    names: ['conc-list', 'conc-start', 'conc-end', 'spec-decoding', 'srt-recipe', 'eval-srt-recipe'],
    where: 'on a search-space row',
  },
  { names: ['power', 'cpu-power', 'require-power'], where: 'on a search-space row' },
  { names: [...WORKER_ROLES, 'num-nodes'], where: say`on a row of a config with ${'multinode: true'}` },
  { names: ['kv-offloading', 'kv-offload-backend'], where: say`on an ${'agentic-coding'} row` },
  {
    names: ['tp', 'pp', 'dcp-size', 'pcp-size', 'ep', 'dp-attn', 'gpus-per-worker'],
    where: say`on a worker, or on a row of a config with ${'multinode: false'}`,
  },
  { names: ['num-worker', 'dwdp-size', 'hardware', 'additional-settings'], where: 'on a worker' },
]

/** What someone who writes a computed job field into a key probably wants. */
const COMPUTED_FIELD_HINTS = {
  conc: say`Did you mean ${'conc-list'}?`,
  'node-count': say`A row with ${'worker'} sets it as ${'num-nodes'}.`,
}

const isKnownField = (name: string): boolean => MASTER_FIELDS.includes(name) && !NESTED_NAMES.includes(name)

/** `path` leads from the key to the map that holds the field. */
function findLevel(path: FieldPath): FieldLevel | undefined {
  if (path.length === 0) return 'config'
  if (path.at(-2) === 'search-space') return 'row'
  if (WORKER_ROLES.some((role) => role === path.at(-1))) return 'worker'
  // Rows aside, the only maps in a list are scenario items.
  const isListItem = /^\d+$/.test(String(path.at(-1)))
  return isListItem ? 'scenario' : undefined
}

const normalizeName = (name: string): string => name.toLowerCase().replaceAll('_', '-')

/** The known field that was probably meant: a near miss of one that is allowed here, or one from another level. */
function guessIntendedField(name: string, allowedHere: string[]): string | undefined {
  const normalized = normalizeName(name)
  const nearMisses = allowedHere.filter((allowed) => isOneEditAway(normalized, allowed))
  return findNearestName(normalized, nearMisses) ?? MASTER_FIELDS.find((known) => known === normalized)
}

/** The way out for a scenario type that we do not know. */
export function suggestScenarioTypeFix(name: string): Pick<Finding, 'fix' | 'fixWithJobsFrom'> {
  const intended = SCENARIO_TYPES.find((type) => isOneEditAway(normalizeName(name), type))
  const choices = intended ? say`Did you mean ${intended}?` : say`The types are ${SCENARIO_TYPES}.`
  const fix = `${choices} ${say`To run another, let your own generator give the jobs, with ${'jobs-from'}.`}`
  return { fix, fixWithJobsFrom: JOBS_RUN_ANYWAY }
}

/** The way out for a field that is clearly a mistake, or nothing if it may be a fork's own field. */
function suggestFixForMistake(path: FieldPath, name: string, allowedHere: string[]): string | undefined {
  // In a flow map, YAML reads `tp:8` as one name.
  if (allowedHere.includes(name.split(':')[0] ?? '')) return 'Put a space after the colon.'
  // There, a comma also starts the next field, as in `conc-end: 1,024` or `conc-list: 4, 8`.
  if (/^\d+$/.test(name)) return say`A comma ends a value. Write a number as ${'1024'}, and a list as ${'[4, 8]'}.`

  const level = findLevel(path)
  if (level && level !== 'worker' && COMPUTED_FIELDS.includes(name)) {
    return `Jobs already get a field of this name. ${lookUp(COMPUTED_FIELD_HINTS, name) ?? 'Remove it.'}`
  }

  const intended = guessIntendedField(name, allowedHere)
  if (!intended) return undefined
  if (allowedHere.includes(intended)) return say`Did you mean ${intended}?`

  const where = FIELD_PLACES.find(({ names }) => names.includes(intended))?.where
  if (where && level === 'row' && path.includes('video-generation')) {
    return say`A video row has ${['gpus', 'srt-recipe', 'conc-list']}.`
  }
  const subject = intended === name ? 'It' : say`${intended}`
  return `${subject} belongs ${where ?? 'on another level'}.`
}

/** Decides on each unknown field of one key, and records the fields that may be a fork's own. */
export class UnknownFields {
  /** The names of the key's fields that only the settings know. */
  readonly declared: string[] = []
  readonly undeclared: UndeclaredKeyField[] = []

  constructor(
    private readonly content: YamlContent,
    private readonly policy: FieldPolicy,
  ) {}

  readonly decide: UnknownFieldHandler = (path, name, allowedHere) => {
    const level = findLevel(path)
    const at = (): Place => this.content.at(...path, name)

    // Declaring a known field changes nothing: on another level it could override a value that we compute.
    if (level && this.policy.extraFields[level].includes(name) && !isKnownField(name)) {
      this.declared.push(name)
      return 'allow'
    }
    if (level && path.includes('agentic-coding') && ['offloading', 'duration'].includes(name)) {
      const message = 'This is the agentic layout from before July 2026, which is not supported.'
      const fix = say`Replace ${'offloading'} with ${'kv-offloading'} and ${'kv-offload-backend'}, leave out ${'duration'}, and use a runner of the form ${'cluster:<name>'}.`
      return finding('unsupported-layout', at(), message, fix)
    }
    if (path.join() === 'scenarios') {
      const { fix, fixWithJobsFrom } = suggestScenarioTypeFix(name)
      return finding('unknown-field', at(), say`${name} is not a scenario type.`, fix, { fixWithJobsFrom })
    }

    const message = say`${name} is not a field here.`
    // A clear mistake is an error even where undeclared fields are allowed.
    const fixForMistake = suggestFixForMistake(path, name, allowedHere)
    if (fixForMistake) return finding('unknown-field', at(), message, fixForMistake)

    this.undeclared.push({ name, level, at })
    if (this.policy.allowsUndeclared(name)) return 'allow'
    const alternative = level
      ? say`declare it under ${`extra-fields.${level}`} in the settings`
      : say`let your own generator give the jobs, with ${'jobs-from'}`
    const fix = `${suggestName(name, allowedHere)}Correct or remove it, or ${alternative}.`
    const fixWithJobsFrom = level ? undefined : JOBS_RUN_ANYWAY
    return finding('unknown-field', at(), message, fix, { fixWithJobsFrom })
  }
}
