// No recipe file or script, however damaged, stops a plan.
import { test } from 'vitest'
import { RECIPE_LAWS } from './laws/recipes.mjs'
import { holds } from './seeded.mjs'

test.each(Object.entries(RECIPE_LAWS))('%s', (_, law) => holds(law, 60))
