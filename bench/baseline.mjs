// The bundles that the benchmark compares with. dist/ is committed, so any commit of this project has them.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { scratch } from '../test/support/repository.mjs'
import { PROJECT } from '../test/support/runner.mjs'

/** The commit of version 1.1.0. */
export const LAST_RELEASE = '31efdd0'

/** Unpacks a commit's dist/ into a scratch folder, and returns its path. */
export function unpackBundles(ref) {
  const folder = scratch()
  const archive = join(folder, 'dist.tar')
  try {
    execFileSync('git', ['archive', '--output', archive, '--end-of-options', ref, 'dist'], {
      cwd: PROJECT,
      stdio: 'pipe',
    })
  } catch (error) {
    throw new Error(`Cannot read dist/ at ${ref}. In a shallow clone, run "git fetch --unshallow".\n${error.stderr}`)
  }
  execFileSync('tar', ['-xf', archive], { cwd: folder })
  return join(folder, 'dist')
}
