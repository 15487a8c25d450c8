import { RECIPE_LAWS } from '../properties/laws/recipes.mjs'
import { fuzz } from './fuzz.mjs'

for (const [name, law] of Object.entries(RECIPE_LAWS)) fuzz(name, law)
