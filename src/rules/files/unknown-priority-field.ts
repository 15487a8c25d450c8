// Catches a misspelled or unknown field in the priority policy, the file that orders jobs in the queue.
// The field is ignored, so jobs would not get the priority that its author meant.

import { report, warning } from '../rule.js'

export const unknownPriorityField = warning({
  name: 'unknown-priority-field',
  about: 'The priority policy has a field that is not read.',
  *check({ policy }) {
    for (const unknownField of policy?.unknownFields ?? []) {
      yield report(unknownField, unknownField.message, unknownField.fix, { cause: 'unknown-field' })
    }
  },
})
