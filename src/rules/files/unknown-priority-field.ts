import { report, warning } from '../rule.js'

export const unknownPriorityField = warning({
  name: 'unknown-priority-field',
  about: 'The priority policy has a field that is not read.',
  check: ({ policy }) => policy?.unknownFields.map((found) => report(found, found.message, found.fix)) ?? [],
})
