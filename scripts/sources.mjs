// A digest of all that the bundles are built from. Tests refuse a bundle that was built from anything else.
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

export const DIGEST_FILE = 'dist/sources.sha256'

export function digestOfSources(project) {
  const inFolder = (folder) =>
    readdirSync(join(project, folder), { recursive: true }).map((name) => `${folder}/${name}`)
  const files = [...['src', 'schemas'].flatMap(inFolder), 'package-lock.json', 'scripts/bundle.mjs']
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\/[^./][^/]*\.(?:ts|m?js|json)$/.test(`/${path}`) && statSync(join(project, path)).isFile())
  const hash = createHash('sha256')
  for (const path of files.sort())
    hash.update(`${path}\0${readFileSync(join(project, path), 'utf8').replaceAll('\r', '')}\0`)
  return `${hash.digest('hex')}\n`
}
