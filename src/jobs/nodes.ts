// How many nodes a multi-node job of the later layout takes.

import { Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Catalogue } from '../keys/catalogue.js'
import type { Worker } from '../keys/model.js'
import { type Recipe, workerGpus } from '../keys/recipe.js'
import type { Variant } from '../launch/recipe-file.js'
import { pickVariants, recipeRefs } from '../launch/recipe-files.js'
import type { Runners } from '../project/runners.js'
import { highest, sum, valueAt } from '../values.js'
import { retyped } from '../yaml/scalars.js'
import type { Path } from '../yaml/values.js'

/** A number of nodes as a recipe file states it. */
function nodesAt(variant: Variant, ...path: Path): number {
  const written = valueAt(variant.values(), ...path) ?? 0
  const nodes = written === 'colocate' ? 0 : retyped(written)
  if (typeof nodes === 'number' && Number.isSafeInteger(nodes) && nodes >= 0) return nodes
  const message = say`${'nodes'} is ${JSON.stringify(written)}, so the job's nodes cannot be counted.`
  refuse('invalid-value', variant.at(...path), message, say`Write a whole number, or ${'colocate'}.`)
}

function nodesOfVariant(variant: Variant): number {
  const at = (...path: Path): unknown => retyped(valueAt(variant.values(), ...path))
  const namesIn = (list: unknown): string[] => (typeof list === 'object' && list ? Object.keys(list) : [])
  const services = namesIn(at('services')).filter((name) => at('services', name, 'enabled') !== false)
  const isDedicated = (...path: Path): boolean => at(...path, 'placement', 'node') === 'dedicated'
  const discovery = services.filter((name) => ['etcd', 'nats'].includes(String(at('services', name, 'type'))))
  const dedicated = [
    discovery.length > 0
      ? discovery.some((name) => isDedicated('services', name))
      : at('infra', 'etcd_nats_dedicated_node') === true,
    isDedicated('frontend') || at('frontend', 'dedicated_node') === true,
    isDedicated('benchmark') || at('benchmark', 'client_dedicated_node') === true,
  ].filter(Boolean).length
  const own = sum([
    ...namesIn(at('roles')).map((name) => nodesAt(variant, 'roles', name, 'nodes')),
    ...services.map((name) => nodesAt(variant, 'services', name, 'nodes')),
  ])
  // A file that gives no role a node says nothing of the job's size.
  return own && own + (at('benchmark', 'colocate_with_frontend') === false ? dedicated : Math.min(1, dedicated))
}

async function nodesOfFile(recipe: Recipe, { locations, revision }: Catalogue): Promise<number> {
  const ref = recipeRefs(recipe, locations.root).find(({ isField, isForEvals }) => isField && !isForEvals)
  if (!ref) return 0
  const { file, variants, faults } = await pickVariants(revision, ref)
  if (faults.length > 0) throw new Refusal(faults)
  const [variant] = variants
  const isOne = variant && variants.length === 1 && (ref.selector || !file?.isBundle)
  return isOne && retyped(variant.values().schema) === 2 ? nodesOfVariant(variant) : 0
}

function nodesOfPool({ config, row }: Recipe, worker: Worker, variable: string, runners: Runners): number {
  const setting = worker['additional-settings']?.findLast((line) => line.startsWith(`${variable}=`))
  const stated = /^\w+=\s*["']?(\d{1,9})["']?\s*$/.exec(setting ?? '')?.[1]
  if (stated) return Number(stated)
  const gpus = worker['num-worker'] * workerGpus(worker, config)
  if (gpus === 0) return 0
  const hardware = worker.hardware ?? config.fields.runner
  const figures = runners.gpusPerNode(hardware)
  if (figures.length === 1) return Math.ceil(gpus / highest(figures))
  const cause = figures.length > 0 ? say`its clusters have ${figures.map(String)}` : 'no cluster gives it'
  const message = `${say`${'node-count'} needs ${'gpus-per-node'} of ${hardware}`}, and ${cause}.`
  const fix = say`Name a cluster of ${runners.file} that has it, or add the setting ${`${variable}=n`} to the worker.`
  refuse('hardware-facts', worker.hardware ? row.at() : config.at('runner'), message, fix)
}

/** Refuses a recipe file or runner that it needs and cannot read. */
export async function nodeCount(recipe: Recipe, catalogue: Catalogue): Promise<number | undefined> {
  const { prefill, decode, 'node-count': stated } = recipe.fields
  if (!recipe.config.layout.countsNodes || !prefill) return undefined
  const { runners } = catalogue
  return (
    stated ??
    ((await nodesOfFile(recipe, catalogue)) ||
      nodesOfPool(recipe, prefill, 'PREFILL_NODES', runners) + nodesOfPool(recipe, decode, 'DECODE_NODES', runners))
  )
}
