// Catches a recipe file whose workers are not those of its row, or do not fit the file's own flags and nodes.
// The file decides what runs and the row labels the results, so a difference publishes them wrongly.
// A role is one kind of worker in the file (prefill, decode, or `agg` for both); a pool is the row's side of it.

import { basename } from 'node:path/posix'
import type { Report } from '../../findings/finding.js'
import { code, count, formatNumber, joinWithAnd, say } from '../../findings/text.js'
import { countRecipeGpus, type Recipe } from '../../keys/recipe.js'
import {
  findRowWorkers,
  getRoleGpusPerWorker,
  type RecipeFacts,
  type Role,
  readRecipeFacts,
} from '../../launch/recipe-facts.js'
import type { Fact } from '../../launch/recipe-fields.js'
import { sum } from '../../values.js'
import { report, warning } from '../rule.js'
import { compareFilesWithRows, listVariantsInScope, locateFact, type RecipeFileUse } from './in-scope.js'

const WRONG_PER_GPU = "Results are divided by the row's GPUs, so they will be wrong."
const MISLABELLED = "Results carry the row's values, so they will be mislabelled."

/** A fixed-length multi-node job takes its GPU count from the cluster, so there the row only labels the results. */
const isDividedByRowGpus = ({ shape }: Recipe): boolean => shape !== 'multi-node'

const describeWrongGpus = (recipe: Recipe): string => (isDividedByRowGpus(recipe) ? WRONG_PER_GPU : MISLABELLED)

/** One way in which a role differs from its pool. `inFile` and `inRow` are ready to show. */
interface RoleMismatch {
  what: 'gpus' | 'ep' | 'dp-attn'
  fact: Fact<unknown>
  inFile: string
  inRow: string
}

function describeWorkers(workers: number, gpusPerWorker: number): string {
  return `${count(workers, 'worker')} of ${count(gpusPerWorker, 'GPU')}`
}

function findRoleMismatch(role: Role, recipe: Recipe): RoleMismatch | undefined {
  const pool = findRowWorkers(recipe, role)
  if (!pool) return undefined

  // What the file does not state is taken to agree with the row.
  const gpusFact = getRoleGpusPerWorker(role)
  const workers = role.workers?.value ?? pool.workers
  const gpusPerWorker = gpusFact?.value ?? pool.gpus
  const differingFact = workers === pool.workers ? gpusFact : role.workers
  // As a label, `tp: 1` is right for a worker that has eight data-parallel ranks of one GPU each.
  const tpInFile = role.tp?.value ?? (role.neededGpus ? 1 : undefined)
  const isLabelledRight = !isDividedByRowGpus(recipe) && workers === pool.workers && tpInFile === pool.sizes.tp
  if (differingFact && !isLabelledRight && workers * gpusPerWorker !== pool.workers * pool.gpus) {
    const inFile = describeWorkers(workers, gpusPerWorker)
    const inRow = describeWorkers(pool.workers, pool.gpus)
    return { what: 'gpus', fact: differingFact, inFile, inRow }
  }

  // Parallelism means nothing on one GPU, and cannot be compared between workers of different sizes.
  if (gpusPerWorker === 1 || gpusPerWorker !== pool.gpus) return undefined
  const { ep = 1, 'dp-attn': dpAttn = false } = pool.sizes
  if (role.ep && role.ep.value !== ep) {
    return { what: 'ep', fact: role.ep, inFile: code(`ep ${role.ep.value}`), inRow: code(`ep ${ep}`) }
  }
  if (role.dpAttn && role.dpAttn.value !== dpAttn) {
    const inFile = code(`dp-attn ${role.dpAttn.value}`)
    return { what: 'dp-attn', fact: role.dpAttn, inFile, inRow: code(`dp-attn ${dpAttn}`) }
  }
  return undefined
}

function checkRoleAgainstRow(role: Role, recipe: Recipe): Report[] {
  const mismatch = findRoleMismatch(role, recipe)
  if (!mismatch) return []
  const consequence = mismatch.what === 'gpus' ? describeWrongGpus(recipe) : MISLABELLED
  const message = `The ${role.name} role has ${mismatch.inFile}, and the row says ${mismatch.inRow}. ${consequence}`
  return [report(locateFact(mismatch.fact, recipe), message, 'Correct the row, or the file.', { group: mismatch.what })]
}

function checkFileAgainstRow({ roles }: RecipeFacts, { recipe, ref }: RecipeFileUse): Report[] {
  if (ref.isForEvals) return []
  const aggregatedRole = roles.length === 1 ? roles.find(({ name }) => name === 'agg') : undefined
  const decodeWorkers = recipe.fields.decode?.['num-worker'] ?? 0
  if (!aggregatedRole || decodeWorkers === 0) return roles.flatMap((role) => checkRoleAgainstRow(role, recipe))

  // The file runs one kind of worker, and the row describes two. That is harmless only if the GPU totals agree.
  const gpusInFile = (aggregatedRole.workers?.value ?? 1) * (getRoleGpusPerWorker(aggregatedRole)?.value ?? 0)
  if (gpusInFile === countRecipeGpus(recipe)) return []
  const fileName = say`${basename(ref.path)}`
  const message = `${fileName} is aggregated, and the row has ${count(decodeWorkers, 'decode worker')} too. ${describeWrongGpus(recipe)}`
  return [report(recipe.row.at('decode'), message, say`Set its ${'num-worker'} to 0.`, { group: 'aggregated' })]
}

/** A worker must ask the cluster for as many GPUs as its engine's parallel sizes use. */
function checkGpusAgainstFlags({ name, statedGpus, neededGpus }: Role, recipe?: Recipe): Report | undefined {
  if (!statedGpus || !neededGpus || statedGpus.value === neededGpus.value) return undefined
  const stated = say`${statedGpus.name} is ${statedGpus.value}`
  const message = `${stated}, and the ${name} flags need ${count(neededGpus.value, 'GPU')}. A worker will fail to start, or leave GPUs idle.`
  return report(locateFact(statedGpus, recipe), message, 'Correct it, or the parallel sizes.', {
    group: 'flags',
    stopsJob: true,
  })
}

function checkWorkersFitNodes(role: Role, facts: RecipeFacts, recipe?: Recipe): Report | undefined {
  // Roles that may share their nodes are checked together, once, with the first of them.
  const roles = facts.sharesNodes ? facts.roles : [role]
  if (role !== roles[0] || !role.nodes?.value) return undefined

  const neededGpus = sum(
    roles.map((member) => (member.workers?.value ?? 0) * (getRoleGpusPerWorker(member)?.value ?? 0)),
  )
  const availableGpus = sum(roles.map(({ nodes }) => nodes?.value ?? 0)) * (facts.gpusPerNode ?? 0)
  if (availableGpus === 0 || neededGpus <= availableGpus) return undefined
  const roleNames = joinWithAnd(roles.map(({ name }) => name))
  const message = `The ${roleNames} workers need ${count(neededGpus, 'GPU')}, and their nodes have ${formatNumber(availableGpus)}. The job will fail to start.`
  return report(locateFact(role.nodes, recipe), message, 'Add nodes, or use fewer workers.', {
    group: 'nodes',
    stopsJob: true,
  })
}

function checkSpreadWorkers({ name, workers, nodes }: Role, facts: RecipeFacts, recipe?: Recipe): Report | undefined {
  // A role without nodes of its own runs on another's.
  if (!facts.spreadsWorkers?.value || !workers || !nodes?.value || workers.value <= nodes.value) return undefined
  const sizes = `the ${name} role has ${count(workers.value, 'worker')} on ${count(nodes.value, 'node')}`
  const message = `${code('spread_workers')} gives each worker its own node, and ${sizes}. The job will fail to start.`
  return report(locateFact(nodes, recipe), message, 'Add nodes, or turn it off.', { group: 'spread', stopsJob: true })
}

export const recipeWorkers = warning({
  name: 'recipe-workers',
  about:
    "A recipe file's workers, GPUs, `ep` or `dp-attn` are not the row's, or do not fit its own flags, nodes or `spread_workers`.",
  except:
    "workers × GPUs that agree in total, a fixed-length multi-node row that repeats the file's tensor-parallel size, roles that may share their nodes and fit them together, and `ep` and `dp-attn` of one-GPU workers",
  async *check(scope) {
    yield* await compareFilesWithRows(scope, checkFileAgainstRow)
    for (const { variant, recipe } of await listVariantsInScope(scope)) {
      const facts = readRecipeFacts(variant)
      for (const role of facts.roles) {
        const found =
          checkGpusAgainstFlags(role, recipe) ??
          checkWorkersFitNodes(role, facts, recipe) ??
          checkSpreadWorkers(role, facts, recipe)
        if (found) yield found
      }
    }
  },
})
