// Who can approve the changed files, according to the repository's CODEOWNERS file.

import { compileWildcardPattern, matchesTokens } from '../keys/patterns.js'
import { MAX_OWNER_PAIRS } from '../limits.js'
import { readTextLeniently } from '../project/source.js'
import type { Comparison } from '../revisions/revision.js'
import { distinct, groupBy } from '../values.js'

/** Any one of `owners` can approve `paths`. */
export interface Ownership {
  owners: string[]
  paths: string[]
}

/** One line of CODEOWNERS. */
interface OwnerRule {
  owners: string[]
  /** Text that every matching path contains. Looking for it first is much quicker than `matches`. */
  requiredText: string
  /** Takes a path that has been split at its slashes. */
  matches(pathSegments: string[]): boolean
}

/** Matches one segment of a path or, if it is `*`, any number of them. */
type SegmentTest = '*' | ((segment: string) => boolean)

const ANY_SEGMENTS: SegmentTest = '*'
const ONE_SEGMENT: SegmentTest = () => true

/** GitHub uses the first of these that exists. */
const CODEOWNERS_PATHS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS']

/** `@user`, `@org/team` or an email address. */
const OWNER = /^(?:@[\w-]+(?:\/[\w.-]+)?|[^@]+@[^@]+)$/
/** From a `#` that starts a word to the end of the line. */
const COMMENT = /(?:^|\s)#.*/
/** A word in which a backslash escapes the next character, as in `my\ file`. */
const WORD = /(?:\\.|\S)+/g
/** Negation (`!docs`) and character ranges (`[a-z]`) work in .gitignore, but not in CODEOWNERS. */
const UNSUPPORTED_PATTERN = /^!|\[.*\]/
/** `*`, `?`, or `**` together with the slashes around it, which a matching path need not have. */
const WILDCARD = /\/?\*\*\/?|[*?]/

/** What may follow the part of a path that the pattern names. */
function listTrailingTests(pattern: string): SegmentTest[] {
  // Unlike in .gitignore, `docs/*` does not reach into the folders inside `docs`.
  if (pattern.endsWith('/*')) return []
  // `docs/` and `docs/**` match only what is inside a folder.
  if (pattern.endsWith('/') || pattern.endsWith('/**')) return [ONE_SEGMENT, ANY_SEGMENTS]
  // `docs` matches a file of that name, or all that is inside a folder of that name.
  return [ANY_SEGMENTS]
}

function createPathMatcher(pattern: string, patternSegments: string[]): OwnerRule['matches'] {
  // A slash before the pattern's end ties it to the repository's root. Without one, it matches at any depth.
  const startsAtRoot = pattern.slice(0, -1).includes('/')
  const tests = [
    ...(startsAtRoot ? [] : [ANY_SEGMENTS]),
    ...patternSegments.map((segment) => (segment === '**' ? ANY_SEGMENTS : compileWildcardPattern(segment))),
    ...listTrailingTests(pattern),
  ]
  return (pathSegments) => matchesTokens(tests, pathSegments)
}

/** The longest part of a pattern that has no wildcard. */
function findLongestLiteral(pattern: string): string {
  let longest = ''
  for (const literal of pattern.split(WILDCARD)) {
    if (literal.length > longest.length) longest = literal
  }
  return longest
}

/** Returns nothing for a blank line, a comment, or a line that GitHub skips as invalid. */
function parseOwnerRule(line: string): OwnerRule | undefined {
  const [pattern, ...owners] = line.replace(COMMENT, '').match(WORD) ?? []
  if (!pattern || UNSUPPORTED_PATTERN.test(pattern)) return undefined
  if (!owners.every((owner) => OWNER.test(owner))) return undefined
  const unescaped = pattern.replace(/\\(.)/g, '$1')
  const segments = unescaped.split('/').filter((segment) => segment !== '')
  return {
    owners,
    requiredText: findLongestLiteral(segments.join('/')),
    matches: createPathMatcher(pattern, segments),
  }
}

/** As on GitHub, the last matching line wins. */
function findPathOwners(path: string, rules: OwnerRule[]): string[] {
  const segments = path.split('/')
  return rules.findLast((rule) => path.includes(rule.requiredText) && rule.matches(segments))?.owners ?? []
}

/**
 * Groups the owners of the same changed paths, so that each owner appears once.
 * Reads the base's CODEOWNERS, so that a change cannot pick its reviewers.
 */
export async function findCodeOwners({ base, changedPaths }: Comparison): Promise<Ownership[]> {
  const file = CODEOWNERS_PATHS.find((path) => base.has(path))
  if (!file) return []
  const text = (await readTextLeniently(base, file)) ?? ''
  const rules = text
    .split('\n')
    .map(parseOwnerRule)
    .filter((rule) => rule !== undefined)
  // Each path may be tested against each rule. Naming the owners is only a hint, so skip it if that would be slow.
  if (rules.length * changedPaths.length > MAX_OWNER_PAIRS) return []

  const pairs = changedPaths.flatMap((path) => findPathOwners(path, rules).map((owner) => ({ owner, path })))
  // GitHub ignores the letter case of a name.
  const pairsByOwner = groupBy(pairs, ({ owner }) => owner.toLowerCase())
  const owners = Array.from(pairsByOwner.values(), (owned) => ({
    owner: owned[0].owner,
    paths: distinct(owned.map(({ path }) => path)),
  }))
  const groups = groupBy(owners, ({ paths }) => paths.join('\0'))
  return Array.from(groups.values(), (group) => ({ owners: group.map(({ owner }) => owner), paths: group[0].paths }))
}
