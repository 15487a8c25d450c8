// Reads a model's "golden" acceptance lengths: the agreed values that every agentic submission must use.
// A model's files hold curves, each of which gives the length for each number of draft tokens.

import { join } from 'node:path/posix'
import type { Catalogue } from '../../keys/catalogue.js'
import { listLeafValues } from '../../launch/recipe-facts.js'
import { pickVariants } from '../../launch/recipe-references.js'
import { distinct } from '../../values.js'

export const GOLDEN_LENGTHS_FOLDER = 'golden_al_distribution'

/** What may follow the model's prefix in a file's name: `.yaml`, or `_mtp.yaml`. */
const FILE_NAME_ENDING = /^(?:[-_].*)?\.ya?ml$/
const THINKING_OFF_CURVE = /^thinking[-_]off$/
/** Lengths are equal if they agree to two decimals. */
const TOLERANCE = 0.005

export interface GoldenLengths {
  files: string[]
  /** The lengths that an agentic benchmark may use. */
  lengths: number[]
  /** The lengths that were measured with the model's thinking turned off. Agentic benchmarks leave it on. */
  thinkingOffLengths: number[]
}

function listGoldenFiles(modelPrefix: string, { revision, locations }: Catalogue): string[] {
  const isForModel = (name: string): boolean =>
    name.startsWith(modelPrefix) && FILE_NAME_ENDING.test(name.slice(modelPrefix.length))
  const folders = distinct([join(locations.root, GOLDEN_LENGTHS_FOLDER), GOLDEN_LENGTHS_FOLDER])
  return folders.flatMap((folder) => {
    const names = revision.list(folder).filter(isForModel)
    return names.map((name) => join(folder, name))
  })
}

/** Undefined if the model has no lengths, or if one of its files cannot be read and so may hold any. */
export async function readGoldenLengths(modelPrefix: string, catalogue: Catalogue): Promise<GoldenLengths | undefined> {
  const files = listGoldenFiles(modelPrefix, catalogue)
  // The reader of recipe files takes any YAML map as a file with one variant.
  const contents = await Promise.all(files.map((path) => pickVariants(catalogue.revision, { path })))
  if (contents.some(({ errors }) => errors.length > 0)) return undefined
  const leaves = contents.flatMap(({ variants }) => variants).flatMap((variant) => listLeafValues(variant.values()))
  const lengths: number[] = []
  const thinkingOffLengths: number[] = []
  for (const [path, value] of leaves) {
    if (typeof value !== 'number') continue
    if (path.some((step) => THINKING_OFF_CURVE.test(String(step)))) thinkingOffLengths.push(value)
    else lengths.push(value)
  }
  if (lengths.length > 0) return { files, lengths, thinkingOffLengths }
  // A model that has only been measured without thinking has no other curve to take a length from.
  return thinkingOffLengths.length > 0 ? { files, lengths: thinkingOffLengths, thinkingOffLengths } : undefined
}

export function includesLength(lengths: number[], wanted: number): boolean {
  return lengths.some((length) => Math.abs(length - wanted) < TOLERANCE)
}
