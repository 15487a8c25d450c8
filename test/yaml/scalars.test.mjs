// How YAML scalars are read.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { OTHER_MASTER, replace } from '../support/sample.mjs'

test('a quoted number with a leading zero is decimal', async () => {
  expect((await planOf({ [OTHER_MASTER]: replace('[16, 64]', '["010"]') })).jobs).toMatchObject([{ conc: 10 }])
})
