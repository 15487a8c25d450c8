import { join } from 'node:path'
import { expect, test } from 'vitest'
import { licenseTexts } from '../../scripts/licenses.mjs'
import { Repository } from '../support/repository.mjs'

test('lists each bundled package once, also a scoped or nested one, and not our own files', () => {
  const { dir } = new Repository().write({
    'node_modules/@scope/outer/package.json': '{"name": "@scope/outer", "license": "MIT"}',
    'node_modules/@scope/outer/LICENSE.md': 'Terms of outer',
    'node_modules/@scope/outer/node_modules/inner/package.json': '{"name": "inner", "license": "Apache-2.0"}',
    'node_modules/@scope/outer/node_modules/inner/licence': 'Terms of inner',
  })
  const bundled = [
    'src/main.js',
    'node_modules/@scope/outer/node_modules/inner/index.js',
    'node_modules/@scope/outer/lib/a.js',
    'node_modules/@scope/outer/lib/b.js',
  ]
  expect(licenseTexts(bundled.map((path) => join(dir, path)))).toBe(
    '@scope/outer\nMIT\nTerms of outer\n\ninner\nApache-2.0\nTerms of inner',
  )
})
