// Finds the files that a script uses, without running it: every file whose name it holds outside a comment.
// It errs on the side of too many files: an extra one only costs a re-run, while a missed one reuses a wrong result.

import { basename, extname } from 'node:path/posix'
import { readTextLeniently } from '../project/source.js'
import type { Snapshot } from '../revisions/revision.js'
import { distinct, groupBy, memoize, once } from '../values.js'

/**
 * Matches an escaped character, a quotation, or a comment. Only the comment is captured, so that the `#` in
 * `echo "a #1"; source lib.sh` hides nothing. A `#SBATCH` line is an instruction to Slurm, not a comment.
 */
const COMMENT_OR_QUOTATION = /\\.|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'|(?<=^|\s)(#(?!SBATCH).*)/gm
/** A run of the characters that paths are made of, such as `DIR/../lib.sh` in `"$DIR/../lib.sh"`. */
const PATH_LIKE = /[\p{L}\p{N}_.+@/-]+/gu
const SHELL_NAME = /\.(?:sh|bash|env|slurm|sbatch)$/
const EXECUTABLE_MODE = '100755'

const removeComments = (text: string): string =>
  text.replace(COMMENT_OR_QUOTATION, (match, comment?: string) => (comment ? '' : match))

function listPathLikeWords(code: string): string[] {
  // A sentence's full stop is no part of a name, and nor is the dash in `${FILE:-default.yaml}`.
  return distinct(code.match(PATH_LIKE) ?? []).flatMap((word) => [word, word.replace(/^-|\.$/g, '')])
}

/** The names in the files of one revision. Each file is read once, however many jobs reach it. */
export class NamedFiles {
  /** `neverNamed` are files that do not count even if a script names them. */
  constructor(
    private readonly revision: Snapshot,
    private readonly neverNamed: Set<string>,
  ) {}

  private readonly allPaths = once(() => [...this.revision.files.keys()].filter((path) => !this.neverNamed.has(path)))

  private readonly pathsByName = once(() => groupBy(this.allPaths(), (path) => basename(path)))

  /** Names that are not one word, such as `long prompts.json` or `E=256,N=128.json`. Each is searched for as it is. */
  private readonly unusualNames = once(() =>
    [...this.pathsByName().keys()].filter((name) => name.match(PATH_LIKE)?.[0] !== name),
  )

  /** The files with the name that `word` ends in. Of several, those that share the most trailing folders with `word`. */
  private resolveWord(word: string): string[] {
    const [name = '', ...folders] = word.split('/').reverse()
    let matches: string[] = this.pathsByName().get(name) ?? []
    let suffix = `/${name}`
    for (const folder of folders) {
      if (matches.length <= 1) break
      suffix = `/${folder}${suffix}`
      const closerMatches = matches.filter((path) => `/${path}`.endsWith(suffix))
      if (closerMatches.length === 0) break
      matches = closerMatches
    }
    return matches
  }

  /** The files that a text names. */
  findIn(text: string): string[] {
    const code = removeComments(text)
    const unescaped = code.replaceAll('\\', '')
    const words = [...listPathLikeWords(code), ...this.unusualNames().filter((name) => unescaped.includes(name))]
    return distinct(words.flatMap((word) => this.resolveWord(word)))
  }

  /** The files that a file names. One that is too big to read could name any. */
  readonly findInFile = memoize(async (path: string): Promise<string[]> => {
    if (!this.revision.fileAt(path) || this.revision.isSubmodule(path)) return []
    const text = await readTextLeniently(this.revision, path)
    return text === undefined ? this.allPaths() : this.findIn(text)
  })

  /** A file without an extension counts if it is executable, or starts as a script does. */
  private async isShellFile(path: string): Promise<boolean> {
    if (SHELL_NAME.test(path)) return true
    const file = this.revision.fileAt(path)
    if (extname(path) || !file || this.revision.isSubmodule(path)) return false
    return file.mode === EXECUTABLE_MODE || Boolean((await readTextLeniently(this.revision, path))?.startsWith('#!'))
  }

  private readonly findInShellFile = memoize(
    async (path: string): Promise<string[]> => ((await this.isShellFile(path)) ? this.findInFile(path) : []),
  )

  /** These paths, the files that the shell files among them name, those that they name in turn, and so on. */
  async follow(paths: string[]): Promise<Set<string>> {
    const reached = new Set(paths)
    let unread = [...reached]
    while (unread.length > 0 && reached.size < this.revision.files.size) {
      // One step at a time, so that the API is asked for a step's files together.
      const named = await Promise.all(unread.map(this.findInShellFile))
      unread = distinct(distinct(named).flat()).filter((path) => !reached.has(path))
      for (const path of unread) reached.add(path)
    }
    return reached
  }
}
