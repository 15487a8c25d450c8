// A curve is what the InferenceX dashboard replaces as a whole when a run is published. This file defines it once,
// for the recipes of a plan and the rows of a result file alike, and has the dashboard's rules for names.

import { clip } from '../findings/text.js'
import { getRunnerHardware } from '../project/runners.js'
import { lookUp } from '../values.js'
import { getBucketName, type Recipe } from './recipe.js'

/** What is served, and on what. */
export interface Setup {
  /** The key's `model-prefix`. */
  model: string
  hardware: string
  framework: string
  precision: string
}

export interface Curve extends Setup {
  /** Such as `8k1k`, or `agentic`. */
  length: string
  /** Absent on an agentic curve, whose points may differ in it. */
  speculation?: string
  /** Absent on an agentic curve, like `speculation`. */
  disagg?: boolean
}

/** Names that the dashboard takes to mean the same, each with the one that we use. */
const ALIASES: Record<keyof Setup, Record<string, string>> = {
  model: { gptoss120b: 'gptoss', dsv4pro: 'dsv4', 'kimik2.7': 'kimik2.7-code' },
  hardware: { vrnvl72: 'vr200' },
  framework: {
    trtllm: 'trt',
    'dynamo-trtllm': 'dynamo-trt',
    'mori-sglang': 'sglang-disagg',
    'mooncake-atom': 'atom-disagg',
  },
  precision: { nvfp4: 'fp4', mxfp4: 'fp4' },
}

/** One spelling for all that the dashboard reads as the same name. Hardware may be given as a runner's label. */
export function normalizeName(part: keyof Setup, written: string): string {
  const lowerCase = written.toLowerCase()
  const name = part === 'hardware' ? getRunnerHardware(lowerCase.slice(lowerCase.lastIndexOf(':') + 1)) : lowerCase
  return lookUp(ALIASES[part], name) ?? name
}

export function normalizeSetup({ model, hardware, framework, precision }: Setup): Setup {
  return {
    model: normalizeName('model', model),
    hardware: normalizeName('hardware', hardware),
    framework: normalizeName('framework', framework),
    precision: normalizeName('precision', precision),
  }
}

/** The curve of a point that is described by these values, as they are written. */
export function getCurve(point: Required<Curve>): Curve {
  const { length, speculation, disagg } = point
  const setup = normalizeSetup(point)
  if (length === 'agentic') return { ...setup, length }
  return { ...setup, length, speculation: speculation.toLowerCase(), disagg }
}

export function getRecipeCurve(recipe: Recipe): Curve {
  const { fields } = recipe
  return getCurve({
    model: fields['model-prefix'],
    hardware: fields.runner,
    framework: fields.framework,
    precision: fields.precision,
    length: getBucketName(recipe),
    speculation: fields['spec-decoding'],
    disagg: fields.disagg ?? false,
  })
}

/** Equal for two curves exactly if they are the same curve. */
export function getCurveId({ model, hardware, framework, precision, speculation, disagg, length }: Curve): string {
  return JSON.stringify([model, hardware, framework, precision, speculation, disagg, length])
}

const MAX_WORD_LENGTH = 40

/** Such as `dsr1 h200 sglang fp8 mtp 8k1k`. The words are a user's, so the caller must quote them. */
export function describeCurve(curve: Setup & Partial<Curve>): string {
  const words = [curve.model, curve.hardware, curve.framework, curve.precision]
  if (curve.speculation && curve.speculation !== 'none') words.push(curve.speculation)
  if (curve.disagg) words.push('disagg')
  if (curve.length) words.push(curve.length)
  return words.map((word) => clip(word, MAX_WORD_LENGTH)).join(' ')
}
