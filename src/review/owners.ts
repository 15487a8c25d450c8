import { matcherOf, matchesTokens } from '../keys/patterns.js'
import { MAX_OWNER_PAIRS } from '../limits.js'
import { readLoosely } from '../project/source.js'
import type { Comparison } from '../revisions/revision.js'
import { groupBy } from '../values.js'

/** Any one of `owners` can approve `paths`. */
export interface Ownership {
  owners: string[]
  paths: string[]
}

interface OwnerRule {
  owners: string
  /** Text that every matching path holds, which spares most of the matching. */
  clue: string
  matches(names: string[]): boolean
}

const FILES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS']
const OWNER = /^(?:@[\w-]+(?:\/[\w.-]+)?|[^@]+@[^@]+)$/

function matcher(pattern: string, steps: string[]): OwnerRule['matches'] {
  const tests = steps.map((step) => (step === '**' ? '*' : matcherOf(step, 'entry')))
  // A pattern also covers what lies below it. Unlike in .gitignore, one that ends in `/*` does not.
  const below = /\/\*$/.test(pattern) ? [] : /\/(?:\*\*)?$/.test(pattern) ? [() => true, '*' as const] : ['*' as const]
  const above = /\/./.test(pattern) ? [] : ['*' as const]
  const tokens = [...above, ...tests, ...below]
  return (names) => matchesTokens(tokens, names)
}

function ruleOf(line: string): OwnerRule[] {
  const [pattern, ...owners] = line.replace(/(?:^|\s)#.*/, '').match(/(?:\\.|\S)+/g) ?? []
  // GitHub skips a line with negation, a character range or a malformed owner.
  if (!pattern || /^!|\[.*\]/.test(pattern) || !owners.every((owner) => OWNER.test(owner))) return []
  const steps = pattern.replace(/\\(.)/g, '$1').split('/').filter(Boolean)
  const clue = steps
    .join('/')
    .split(/\/?\*\*\/?|[*?]/)
    .reduce((a, b) => (b.length > a.length ? b : a))
  return [{ owners: owners.join(' '), clue, matches: matcher(pattern, steps) }]
}

/** From the base's CODEOWNERS, so that a change cannot choose its own reviewers. The last matching line wins. */
export async function ownersOf({ base, changedPaths }: Comparison): Promise<Ownership[]> {
  const file = FILES.find((path) => base.has(path))
  const rules = ((file && (await readLoosely(base, file))) ?? '').split('\n').flatMap(ruleOf)
  if (rules.length * changedPaths.length > MAX_OWNER_PAIRS) return []
  const byOwners = groupBy(changedPaths, (path) => {
    const names = path.split('/')
    return rules.findLast(({ clue, matches }) => path.includes(clue) && matches(names))?.owners ?? ''
  })
  byOwners.delete('')
  return Array.from(byOwners, ([owners, paths]) => ({ owners: owners.split(' '), paths }))
}
