import { mkdtempSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'sweep-matrix-tests-'))
  process.env.SWEEP_MATRIX_SCRATCH = folder
  return () => rm(folder, { recursive: true, force: true })
}
