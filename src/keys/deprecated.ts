// Keys that no longer run are kept in master files under a `deprecated/` folder, which no plan reads.

import { isDeprecatedPath } from '../project/locations.js'
import type { Catalogue } from './catalogue.js'
import { type Masters, readMasters } from './masters.js'

export async function readDeprecatedKeys({ revision, locations }: Catalogue): Promise<Masters['keys']> {
  const paths = revision.walk(locations.configDir).filter((path) => isDeprecatedPath(path) && /\.ya?ml$/.test(path))
  return (await readMasters(revision, paths.toSorted())).keys
}
