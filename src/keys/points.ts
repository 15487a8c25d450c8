// A point is one recipe at one concurrency: one dot on the dashboard's curves.

import { type Recipe, recipeId } from './recipe.js'

/** A set of points. Two recipes that run the same count as one. */
export class PointSet {
  private readonly concsByRecipeId = new Map<string, Set<number>>()

  constructor(recipes: Recipe[] = []) {
    for (const recipe of recipes) {
      for (const conc of recipe.concs) this.add(recipe, conc)
    }
  }

  has(recipe: Recipe, conc: number): boolean {
    return this.concsByRecipeId.get(recipeId(recipe))?.has(conc) ?? false
  }

  /** Returns whether the point was new. */
  add(recipe: Recipe, conc: number): boolean {
    const id = recipeId(recipe)
    const concs = this.concsByRecipeId.get(id) ?? new Set()
    if (concs.has(conc)) return false
    concs.add(conc)
    this.concsByRecipeId.set(id, concs)
    return true
  }
}

/** Cuts `recipes` to the points that `others` lack. Each point appears once, and a recipe left with none is dropped. */
export function subtractPoints(recipes: Recipe[], others: Recipe[]): Recipe[] {
  const seen = new PointSet(others)
  const remaining: Recipe[] = []
  for (const recipe of recipes) {
    const concs: number[] = []
    for (const conc of recipe.concs) {
      const isNew = seen.add(recipe, conc)
      if (isNew) concs.push(conc)
    }
    if (concs.length > 0) remaining.push({ ...recipe, concs })
  }
  return remaining
}
