// InferenceX has changed how it turns a key into jobs. Each set of conventions is a "layout", and this file holds all
// that differs between them. Other code asks `config.layout` for a property, and never which layout it is, so a new
// layout is one more object here.

import type { EvalSuite } from '../project/settings.js'
import type { Fields } from '../values.js'
import type { Shape } from './rows.js'

/** How evals are chosen among a key's jobs, and what they look like. */
interface EvalConventions {
  /** What a standard eval job gains, if the layout names its suite. */
  standardSuite?: EvalSuite
  /** Single-node agentic jobs of one deployment get separate evals if they differ in one of these fields. */
  agenticGroupFields: readonly ('spec-decoding' | 'dp-attn' | 'image')[]
  /** Whether a deployment still gets an eval when all its multi-node agentic jobs are below the lowest concurrency. */
  coversSmallDeployments: boolean
  /** Whether the setting `vendor-evals` replaces the standard suite for agentic jobs. */
  usesVendorSuites: boolean
  /** Whether an eval is dropped when the dashboard would store it in the same place as another. */
  dropsCollisions: boolean
  /** Whether an eval job keeps its benchmark's `require-power`. */
  keepsRequirePower: boolean
  /** Whether `full-sweep` and `test-config` mark agentic benchmarks with `run-eval`, and not only fixed-length ones. */
  marksAgenticBenchmarks: boolean
  /** Whether an entry's `no-evals` is an error in a run that asks for evals by label or input. */
  refusesNoEvalsInEvalRun: boolean
  /** Where a row names the recipe file of its evals: a field of the row, or one of a worker's `additional-settings`. */
  recipeFileNamedBy: 'eval-srt-recipe' | 'EVAL_CONFIG_FILE'
}

export interface Layout {
  /** Whether a row with a sole `worker` must state `num-nodes`. */
  requiresNumNodes: boolean
  /** Whether a scenario item must state `dram-utilization` if one of its rows offloads to DRAM. */
  requiresDramUtilization: boolean
  /** Whether a power flag that is written as false is left out of the job. */
  omitsFalsePowerFlags: boolean
  /** The section of `runners.yaml` that gives a node's GPUs and DRAM. */
  hardwareSection: 'hardware' | 'clusters'

  /** Whether every row is expected to name a recipe file, rather than to have a launch script. */
  launchesFromRecipeFiles: boolean
  /** By a row's shape, the file in `configs/srt-recipes/` over which its recipe file is laid, if that file exists. */
  sharedBlocks: Partial<Record<Shape, string>>
  /** Whether the launcher picks a variant for each single-node point, by its concurrency and the like. */
  fitsVariantsToPoints: boolean
  /** Whether the launcher may set an acceptance length that the recipe file does not show. */
  launcherSetsAcceptanceLength: boolean

  /** Whether every multi-node job gets a `node-count`. */
  countsNodes: boolean
  /** Whether a worker's `dwdp-size` multiplies its GPUs. If not, the field is only carried into the job. */
  appliesDwdp: boolean
  /** Whether a row's GPUs are compared with its `gpus-per-worker`, and with the size of a node. */
  checksGpuCounts: boolean
  /** Whether an offloading row with `prefill` and `decode` also gets `decode-cpu-dram-gb`. */
  computesDecodeDram: boolean

  /** Whether evals and trimming take two rows for different recipes if one only spells out a default. */
  separatesSpelledOutDefaults: boolean
  /** What a planned job gets for the fields that it lacks. They are added in this order. */
  jobDefaults: Record<Shape, Fields>
  /** The same for a job's `prefill` and `decode`. */
  workerDefaults: Fields
  /** What must follow the value of `--model-prefix` in a key's name. */
  modelPrefixSeparator: string
  evals: EvalConventions
}

/** InferenceX in August 2026: most jobs run a shell script that is found by its name. */
const SCRIPT_LAYOUT: Layout = {
  requiresNumNodes: true,
  requiresDramUtilization: true,
  omitsFalsePowerFlags: false,
  hardwareSection: 'hardware',
  launchesFromRecipeFiles: false,
  sharedBlocks: {},
  fitsVariantsToPoints: false,
  launcherSetsAcceptanceLength: false,
  countsNodes: false,
  appliesDwdp: false,
  checksGpuCounts: false,
  computesDecodeDram: false,
  separatesSpelledOutDefaults: true,
  jobDefaults: {
    'single-node': { 'eval-only': false },
    'multi-node': { 'eval-only': false, 'eval-all-concs': false },
    agentic: {},
    'multi-node-agentic': {},
    video: {},
  },
  workerDefaults: { 'additional-settings': [] },
  modelPrefixSeparator: '',
  evals: {
    agenticGroupFields: [],
    coversSmallDeployments: false,
    usesVendorSuites: false,
    dropsCollisions: false,
    keepsRequirePower: true,
    marksAgenticBenchmarks: false,
    refusesNoEvalsInEvalRun: false,
    recipeFileNamedBy: 'EVAL_CONFIG_FILE',
  },
}

/** InferenceX in November 2026: a key has `srt-recipe-dir`, and each of its rows names a recipe file there. */
const RECIPE_LAYOUT: Layout = {
  requiresNumNodes: false,
  requiresDramUtilization: false,
  omitsFalsePowerFlags: true,
  hardwareSection: 'clusters',
  launchesFromRecipeFiles: true,
  sharedBlocks: {
    'single-node': 'fixed-sequence-single.yaml',
    'multi-node': 'fixed-sequence-multi.yaml',
    agentic: 'agentic.yaml',
    'multi-node-agentic': 'agentic.yaml',
  },
  fitsVariantsToPoints: true,
  launcherSetsAcceptanceLength: true,
  countsNodes: true,
  appliesDwdp: true,
  checksGpuCounts: true,
  computesDecodeDram: true,
  separatesSpelledOutDefaults: false,
  jobDefaults: {
    'single-node': { 'eval-only': false, 'cpu-power': false },
    'multi-node': {
      'eval-only': false,
      'eval-all-concs': false,
      power: false,
      'require-power': false,
      'cpu-power': false,
    },
    agentic: { 'require-power': false },
    'multi-node-agentic': { power: false, 'decode-cpu-dram-gb': 0, 'require-power': false, 'cpu-power': false },
    video: { 'require-power': false, 'cpu-power': false },
  },
  workerDefaults: { 'additional-settings': [], 'dwdp-size': 1 },
  modelPrefixSeparator: '-',
  evals: {
    standardSuite: { 'eval-framework': 'lm-eval', 'eval-suite': '' },
    agenticGroupFields: ['spec-decoding', 'dp-attn', 'image'],
    coversSmallDeployments: true,
    usesVendorSuites: true,
    dropsCollisions: true,
    keepsRequirePower: false,
    marksAgenticBenchmarks: true,
    refusesNoEvalsInEvalRun: true,
    recipeFileNamedBy: 'eval-srt-recipe',
  },
}

/** Each key has a layout of its own, so one master file can mix them. */
export function detectLayout(config: { 'srt-recipe-dir'?: unknown }): Layout {
  return config['srt-recipe-dir'] === undefined ? SCRIPT_LAYOUT : RECIPE_LAYOUT
}
