import { type Recipe, recipeId } from './recipe.js'

/** A set of points: recipes at one concurrency each. */
export class Points {
  private readonly concs = new Map<string, Set<number>>()

  constructor(recipes: Recipe[] = []) {
    for (const recipe of recipes) for (const conc of recipe.concs) this.add(recipe, conc)
  }

  has(recipe: Recipe, conc: number): boolean {
    return this.concs.get(recipeId(recipe))?.has(conc) ?? false
  }

  /** Whether the point was new. */
  add(recipe: Recipe, conc: number): boolean {
    const concs = this.concs.get(recipeId(recipe)) ?? new Set()
    this.concs.set(recipeId(recipe), concs)
    return concs.size < concs.add(conc).size
  }
}

/** The points of `recipes` that `others` lack, each once. */
export function pointsBeyond(recipes: Recipe[], others: Recipe[]): Recipe[] {
  const seen = new Points(others)
  return recipes
    .map((recipe) => ({ ...recipe, concs: recipe.concs.filter((conc) => seen.add(recipe, conc)) }))
    .filter(({ concs }) => concs.length > 0)
}
