// Digests of the files that the bundles are built from. Tests refuse a bundle that was built from anything else.
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

export const DIGEST_FILE = 'dist/sources.sha256'

/** These can change every bundle. */
const TOOLCHAIN = ['package-lock.json', 'tsconfig.json', 'scripts/bundle.mjs', 'scripts/licenses.mjs']

/** Leaves out hidden files and editors' backups. */
const SOURCE_FILE = /(?:^|\/)[^./][^/]*\.(?:ts|m?js|json)$/

function sourceFilesAt(project, path) {
  if (statSync(join(project, path)).isFile()) return SOURCE_FILE.test(path) ? [path] : []
  return readdirSync(join(project, path)).flatMap((name) => sourceFilesAt(project, `${path}/${name}`))
}

/** A digest of these files and folders, and of the toolchain. */
export function digestOfPaths(project, paths) {
  const files = [...paths, ...TOOLCHAIN].flatMap((path) => sourceFilesAt(project, path))
  const hash = createHash('sha256')
  for (const path of files.sort()) {
    const text = readFileSync(join(project, path), 'utf8').replaceAll('\r', '')
    hash.update(`${path}\0${text}\0`)
  }
  return `${hash.digest('hex')}\n`
}

export const digestOfSources = (project) => digestOfPaths(project, ['src', 'schemas'])
