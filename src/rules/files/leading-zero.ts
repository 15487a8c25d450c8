// Catches a number that starts with a zero. YAML reads `024` as octal, which is 20, and in a list `1,024` is two numbers.
// The jobs would run with values that nobody meant.

import { rethrowUnlessInvalidInput } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { readSource } from '../../project/source.js'
import type { Revision } from '../../revisions/revision.js'
import { distinct, groupBy } from '../../values.js'
import { parseYamlFile, type YamlContent } from '../../yaml/parts.js'
import { parsePlainScalar } from '../../yaml/scalars.js'
import { listWrittenKeys } from '../keys/written-keys.js'
import { GOLDEN_LENGTHS_FOLDER } from '../launch/golden-lengths.js'
import { report, warning } from '../rule.js'
import type { Scope } from '../scope.js'

/** For speed, a file is parsed only if such a number may be a whole value in it. In `# the 0510 image`, it is not. */
const MAY_HAVE_LEADING_ZERO = /[\s,[{][-+]?0[\d_]+[ \t]*(?:[,\]}#]|$)/m

/** The YAML files in scope, apart from the master files and the changelog. */
function listOtherFiles({ catalogue, paths, launchPaths, launchFiles }: Scope): string[] {
  const { settings, locations } = catalogue
  const projectFiles = [settings.file, locations.runners, locations.priority]
  const isRead = (path: string): boolean => projectFiles.includes(path) || path.includes(`${GOLDEN_LENGTHS_FOLDER}/`)
  const recipeFiles = [...launchPaths, ...launchFiles.map(({ path }) => path ?? '')]
  return distinct([...paths.filter(isRead), ...recipeFiles]).filter((path) => /\.ya?ml$/.test(path))
}

async function parseIfSuspect(revision: Revision, path: string): Promise<YamlContent[]> {
  try {
    const source = await readSource(revision, path)
    return source && MAY_HAVE_LEADING_ZERO.test(source.text) ? [parseYamlFile(source)] : []
  } catch (thrown) {
    // Other rules report a file that does not parse.
    rethrowUnlessInvalidInput(thrown)
    return []
  }
}

export const leadingZero = warning({
  name: 'leading-zero',
  about: 'A number starts with a zero, as in `010` or `[512, 1,024]`, so YAML does not read it as it looks.',
  except: 'a number in quotes',
  async *check(scope) {
    const files = await Promise.all(listOtherFiles(scope).map((path) => parseIfSuspect(scope.catalogue.revision, path)))
    const keys = listWrittenKeys(scope).map(({ content }) => content)
    const entries = scope.entries.map(({ content }) => content)

    for (const { leadingZeros, at } of [...keys, ...entries, ...files.flat()]) {
      for (const [text, [first, ...repeats]] of groupBy(leadingZeros, (number) => number.text)) {
        const place = at()
        const value = parsePlainScalar(text)
        const reading = typeof value === 'number' ? say`in octal, as ${value}` : 'as text'
        const message = `${say`${text}`} starts with a zero, so YAML reads it ${reading}.`
        const fix = say`Remove the zero, or put text in quotes. In a list, ${'1,024'} is two numbers: write ${'1024'}.`
        const related = repeats.map(({ line }) => ({ file: place.file, line }))
        yield report({ ...place, line: first.line }, message, fix, {
          related: related.length > 0 ? related : undefined,
        })
      }
    }
  },
})
