// Turns a job into the environment variables that InferenceX's launchers and scripts read.
// A job is taken as a workflow has it: an entry of `matrix` or of `search-space-config`, from any generator.

import { type Finding, finding, Refusal } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { asList, canonicalJson, type Fields, isMap, sha256, valueAt } from '../values.js'
import { QUEUE_FIELDS } from './job.js'

/** Names and values. Of two variables with the same name, the later one counts. */
type VariableList = [name: string, value: string][]

const ROLES = ['prefill', 'decode']

/** The fields whose variable is not named after them. */
const RENAMED_JOB_FIELDS = new Map([
  ['runner', 'RUNNER_TYPE'],
  ['pp', 'PP_SIZE'],
  ['ep', 'EP_SIZE'],
  ['dp-attn', 'DP_ATTENTION'],
  ['router', 'ROUTER_METADATA'],
  ['kv-offload-backend', 'KV_OFFLOAD_BACKEND_METADATA'],
  ['name', 'JOB_NAME'],
  ['title', 'JOB_TITLE'],
  ['id', 'JOB_ID'],
  ['kind', 'JOB_KIND'],
  ['gpus', 'JOB_GPUS'],
  ['config-key', 'JOB_CONFIG_KEY'],
])
const RENAMED_WORKER_FIELDS = new Map([
  ['num-worker', 'NUM_WORKERS'],
  ['pp', 'PP_SIZE'],
])

/** What a field counts as where a job lacks it. Scripts run with `set -u`, so even an empty value must be there. */
const PARALLELISM_DEFAULTS = { pp: 1, 'dcp-size': 1, 'pcp-size': 1, ep: 1, 'dp-attn': false }
const DEFAULTS = {
  everyJob: {
    'recipe-fingerprint': '',
    isl: 0,
    osl: 0,
    'max-model-len': 0,
    'spec-decoding': 'none',
    disagg: false,
    'run-eval': false,
    'eval-only': false,
    'scenario-type': 'fixed-seq-len',
    duration: 3600,
    'kv-offloading': '',
    'kv-offload-backend': '',
    'kv-p2p-transfer': '',
    router: '',
  },
  singleNode: { ...PARALLELISM_DEFAULTS, 'total-cpu-dram-gb': 0 },
  multiNode: { 'eval-conc': '', 'total-cpu-dram-gb': 600 },
  worker: { ...PARALLELISM_DEFAULTS, hardware: '' },
}

const VALID_NAME = /^[a-z_]\w*$/i
/** Variables that change how the runner, or a shell in a later step, behaves. */
const RESERVED_NAME =
  /^(?:PATH|ENV|BASH_ENV|BASHOPTS|SHELLOPTS|PS4|NODE_OPTIONS|(?:LD|GITHUB|ACTIONS|INPUT)_.*|RUNNER_(?!TYPE$).*)$/i

/** Launchers add to the name, and a file's name may have 255 bytes. */
const MAX_RESULT_NAME_LENGTH = 120
const RESULT_HASH_LENGTH = 8
const MAX_ID_LENGTH = 40

/** A list is joined by spaces, and a map is JSON. */
function formatValue(value: unknown): string {
  if (Array.isArray(value)) return value.map(formatValue).join(' ')
  return isMap(value) ? JSON.stringify(value) : String(value ?? '')
}

function withDefaults(fields: Fields, defaults: Fields): Fields {
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined)
  return { ...defaults, ...Object.fromEntries(given) }
}

/** One variable for each field: `warmup-steps` becomes `WARMUP_STEPS`. */
function listFieldVariables(fields: Fields, renamed: Map<string, string>, prefix = ''): VariableList {
  return Object.entries(fields).map(([field, value]) => {
    const name = renamed.get(field) ?? field.toUpperCase().replace(/\W/g, '_')
    return [prefix + name, formatValue(value)]
  })
}

function listWorkerVariables(job: Fields, role: string): VariableList {
  const worker = job[role]
  if (!isMap(worker)) return []
  const { 'additional-settings': _settings, ...fields } = withDefaults(worker, DEFAULTS.worker)
  return listFieldVariables(fields, RENAMED_WORKER_FIELDS, `${role.toUpperCase()}_`)
}

/** Each `NAME=value` of the workers' `additional-settings`, split at its first `=`. No shell reads the value. */
function listSettings(job: Fields): VariableList {
  const settings = ROLES.flatMap((role) => asList(valueAt(job, role, 'additional-settings') ?? []))
  return settings.map(formatValue).map((setting) => {
    const equalsSign = setting.indexOf('=')
    // Without a name and an `=`, use the quoted text as the name. `checkName` rejects that, and shows it in its error.
    return equalsSign < 1 ? [`"${setting}"`, ''] : [setting.slice(0, equalsSign), setting.slice(equalsSign + 1)]
  })
}

/** The variables that are worked out from several fields, or that spell a field in another way. */
function deriveVariables(job: Fields, isMultiNode: boolean): Fields {
  const isAgentic = job['scenario-type'] === 'agentic-coding'
  const shared = {
    IS_AGENTIC: Number(isAgentic),
    SCENARIO_SUBDIR: isAgentic ? 'agentic/' : 'fixed_seq_len/',
    KV_OFFLOAD_BACKEND: valueAt(job, 'kv-offload-backend', 'name') ?? job['kv-offload-backend'],
    ...('require-power' in job && { REQUIRE_POWER: job['require-power'] ? 1 : 0 }),
  }
  if (!isMultiNode) {
    const gpus = job.tp === undefined ? job.gpus : Number(job.tp) * Number(job.pp) * Number(job['pcp-size'])
    return { ...shared, GPU_COUNT: gpus }
  }
  return {
    ...shared,
    IS_MULTINODE: true,
    CONC_LIST: job.conc,
    CONC: isAgentic ? job['eval-conc'] || asList(job.conc)[0] : '',
    EVAL_CONC: job['eval-all-concs'] ? job.conc : job['eval-conc'],
  }
}

/** A hash that differs between any two jobs of a plan. */
function hashJob(job: Fields): string {
  // Queue fields differ from run to run. They are needed only to tell equal jobs apart that have no name.
  const ignoredFields: readonly string[] = (job.name ?? job.title) ? QUEUE_FIELDS : []
  const fields = Object.entries(job).filter(([name]) => !ignoredFields.includes(name))
  return sha256(canonicalJson(Object.fromEntries(fields))).slice(0, RESULT_HASH_LENGTH)
}

/**
 * Such as `dsr1_8k1k_fp8_vllm_tp8_conc4_5be1d2c0_3fa85f6457-9c1b2e`. It starts as InferenceX's own names do, since
 * their library reads the precision and the framework from before `_tp` if a launcher does not pass them on.
 */
function buildResultName(job: Fields): string {
  const toSafeText = (text: string): string => text.replace(/[^\w.+-]/g, '-')
  const tp = job.tp ?? valueAt(job, 'prefill', 'tp')
  const concs = asList(job.conc ?? job['conc-list']).join('x')
  const words = [job['exp-name'], job.precision, job.framework, tp && `tp${tp}`, concs && `conc${concs}`]
  const start = toSafeText(words.filter(Boolean).map(formatValue).join('_') || 'job')
  const id = toSafeText(formatValue(job.id)).slice(0, MAX_ID_LENGTH)
  const end = id ? `_${hashJob(job)}_${id}` : `_${hashJob(job)}`
  return start.slice(0, MAX_RESULT_NAME_LENGTH - end.length) + end
}

/** All but `RESULT_FILENAME`, unchecked. Settings come last, since a row uses them to override the rest. */
function listVariables(givenJob: Fields): VariableList {
  const isMultiNode = isMap(givenJob.prefill)
  const job = withDefaults(givenJob, { ...DEFAULTS.everyJob, ...DEFAULTS[isMultiNode ? 'multiNode' : 'singleNode'] })
  const { prefill: _prefill, decode: _decode, ...ownFields } = job
  const derived = Object.entries(deriveVariables(job, isMultiNode))
  return [
    ...listFieldVariables(ownFields, RENAMED_JOB_FIELDS),
    ...ROLES.flatMap((role) => listWorkerVariables(job, role)),
    ...derived.map(([name, value]): [string, string] => [name, formatValue(value)]),
    ...listSettings(job),
  ]
}

function checkName(name: string): Finding[] {
  const refusal = (message: string, fix: string): Finding[] => [finding('invalid-input', {}, message, fix)]
  const renameIt = say`Rename or remove that field, or that line of ${'additional-settings'}.`
  if (!VALID_NAME.test(name)) {
    const fix = say`Write each of ${'additional-settings'} as ${'NAME=value'}, and start a field's name with a letter.`
    return refusal(say`${name} cannot be the name of a variable.`, fix)
  }
  if (RESERVED_NAME.test(name)) {
    return refusal(say`A job may not set ${name}, which steers the runner or the shell.`, renameIt)
  }
  if (name === 'RESULT_FILENAME') {
    return refusal(say`A job may not set ${name}, which tells its results from those of other jobs.`, renameIt)
  }
  return []
}

/** A job's variables. A pull request wrote its fields, so a name that could do harm refuses the whole job. */
export function buildJobVariables(job: Fields): Map<string, string> {
  const variables = new Map(listVariables(job))
  const findings = [...variables.keys()].flatMap(checkName)
  if (findings.length > 0) throw new Refusal(findings)
  return variables.set('RESULT_FILENAME', buildResultName(job))
}

/** The fields that a plan's jobs have, or can have, whatever their row says. */
const USUAL_FIELDS = [
  ...RENAMED_JOB_FIELDS.keys(),
  ...QUEUE_FIELDS,
  'image',
  'model',
  'model-prefix',
  'precision',
  'framework',
  'tp',
  'conc',
  'exp-name',
  'eval-suite',
  'eval-framework',
]

/** The names of the variables that the jobs of a row get, from the row's fields. */
export function listVariableNames(rowFields: Fields): string[] {
  const job = { ...Object.fromEntries(USUAL_FIELDS.map((field) => [field, ''])), ...rowFields }
  return [...listVariables(job).map(([name]) => name), 'RESULT_FILENAME']
}
