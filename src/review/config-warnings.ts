// What is valid in a config, and most likely a mistake.

import type { Config } from '../files/model.js'
import type { Runners } from '../files/runners.js'
import { type Finding, finding } from '../findings/finding.js'
import { say, suggest } from '../findings/text.js'
import { bucketOf, fingerprint, type Recipe } from '../jobs/recipe.js'
import type { KeyChange } from '../plan/changes.js'
import { hardwareOf } from '../plan/launch-files.js'
import { distinctBy, groupBy } from '../values.js'

function* duplicatePoints(recipes: Recipe[]): Generator<Finding> {
  for (const same of groupBy(recipes, fingerprint).values()) {
    const owners = new Map<number, Recipe>()
    for (const recipe of same) {
      const repeated = recipe.concs.filter((conc) => {
        const isKnown = owners.has(conc)
        if (!isKnown) owners.set(conc, recipe)
        return isKnown
      })
      const first = owners.get(repeated[0] ?? 0)
      if (!first) continue
      const other = first.config === recipe.config ? `line ${first.row.at().line}` : say`${first.config.key}`
      const message = `${say`The recipe at concurrency ${repeated.map(String)}`} stands twice, so a full sweep runs it twice: ${first === recipe ? 'this row repeats it' : `${other} has it too`}.`
      yield finding('duplicate-point', recipe.row.at(), message, 'Remove it from one place.')
    }
  }
}

export function* runnerWarnings({ fields: { runner }, at }: Config, runners: Runners): Generator<Finding> {
  if (!runners.lacks(runner)) return
  const labels = Object.keys(runners.labels() ?? {})
  // The nearest spelling may well be another GPU, so the same hardware comes first.
  const alike = labels.filter((label) => hardwareOf(label) === hardwareOf(runner))
  const hint = alike.includes(`cluster:${runner}`)
    ? say`Did you mean ${`cluster:${runner}`}? `
    : suggest(runner, alike.length > 0 ? alike : labels)
  yield finding(
    'unknown-runner',
    at('runner'),
    say`${runners.file} lacks the runner ${runner}.`,
    `${hint}Correct it, or add the label there.`,
  )
}

function* keyWarnings(recipes: [Recipe, ...Recipe[]], runners: Runners): Generator<Finding> {
  const [{ config }] = recipes
  yield* runnerWarnings(config, runners)
  const untransferred = recipes.find(({ fields }) => fields.disagg && !fields['kv-p2p-transfer'])
  if (untransferred) {
    const fix = say`Name the library, such as ${'nixl'}, on the config or on each row.`
    yield finding(
      'missing-kv-transfer',
      untransferred.row.at(),
      say`A ${'disagg'} row has no ${'kv-p2p-transfer'}.`,
      fix,
    )
  }
  for (const recipe of distinctBy(recipes, bucketOf)) {
    if (['1k1k', '8k1k', 'agentic'].includes(bucketOf(recipe))) continue
    const message = say`The length ${bucketOf(recipe)} is neither 1k1k nor 8k1k.`
    const fix = say`Its jobs are in ${'matrix'} and ${'jobs-by-kind'}. Use those, or give its ${'search-space-config'} bucket a job.`
    yield finding('unusual-length', recipe.row.at(), message, fix)
  }
}

export function* configWarnings(recipes: Recipe[], runners: Runners): Generator<Finding> {
  for (const own of groupBy(recipes, ({ config }) => config).values()) yield* keyWarnings(own, runners)
  yield* duplicatePoints(recipes)
}

export function* digestWarnings({ before: [before], after: [after] }: KeyChange): Generator<Finding> {
  const isPinned = (recipe: Recipe): boolean => recipe.fields.image.includes('@sha256:')
  if (!before || !after || !isPinned(before) || isPinned(after)) return
  const message = say`The image loses its ${'@sha256:'} digest, so what ${after.fields.image} means can change between runs.`
  yield finding('digest-dropped', after.config.at('image'), message, 'Pin the image to a digest.')
}
