import ignore from 'ignore'
import { readLoosely } from '../files/source.js'
import type { Comparison } from '../revisions/revision.js'
import { groupBy } from '../values.js'

/** Any one of `owners` can approve `paths`. */
export interface Ownership {
  owners: string[]
  paths: string[]
}

const FILES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS']
const OWNER = /^(?:@[\w-]+(?:\/[\w.-]+)?|[^@]+@[^@]+)$/

function ruleOf(line: string): { matches(path: string): boolean; owners: string[] }[] {
  const [pattern, ...owners] = line.replace(/(?:^|\s)#.*/, '').match(/(?:\\.|\S)+/g) ?? []
  // GitHub skips a line with negation, a character range or a malformed owner.
  if (!pattern || /^!|\[.*\]/.test(pattern) || !owners.every((owner) => OWNER.test(owner))) return []
  // Unlike in .gitignore, `dir/*` leaves out what is in dir's folders.
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    /[^*]\/\*$|^\/\*$/.test(pattern) ? [pattern, `!${pattern}/`] : pattern,
  )
  return [{ matches: (path) => matcher.ignores(path), owners }]
}

/** From the base's CODEOWNERS, so that a change cannot choose its own reviewers. The last matching line wins. */
export async function ownersOf({ base, changedPaths }: Comparison): Promise<Ownership[]> {
  const file = FILES.find((path) => base.files.has(path))
  const rules = ((file && (await readLoosely(base, file))) ?? '').split('\n').flatMap(ruleOf)
  const byOwners = groupBy(changedPaths, (path) => rules.findLast((rule) => rule.matches(path))?.owners.join(' ') ?? '')
  byOwners.delete('')
  return Array.from(byOwners, ([owners, paths]) => ({ owners: owners.split(' '), paths }))
}
