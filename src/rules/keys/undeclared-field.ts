// Catches a field that sweep-matrix does not know and that the settings do not declare. It is copied into the jobs, and
// changes nothing else. If its author expected it to add or alter jobs, the sweep would silently run the wrong ones.

import { say } from '../../findings/text.js'
import { distinct, distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'

export const undeclaredField = warning({
  name: 'undeclared-field',
  about: 'A key has a field that is neither known nor declared. It is carried into the jobs.',
  *check({ recipes, catalogue, outputs }) {
    // Advice to use `jobs-from` is no help to a team that already does.
    const usesJobsFrom = outputs?.jobs[0]?.source === 'jobs-from'
    const jobsFromAdvice = usesJobsFrom ? '' : say` If it should change the jobs, use ${'jobs-from'}.`
    const keys = distinct(recipes.map(({ config }) => config.key))
    const undeclaredFields = keys.flatMap((key) => catalogue.expand(key).undeclared)

    // Each name is reported once, however many keys have it.
    for (const { name, level, at } of distinctBy(undeclaredFields, (field) => field.name)) {
      const message = say`${name} is not a field that sweep-matrix knows. It goes into the jobs as written, and has no other effect.`
      const howToAccept = level
        ? say`declare it under ${`extra-fields.${level}`} in the settings`
        : 'turn this rule off'
      yield report(at(), message, `If that is right, ${howToAccept}.${jobsFromAdvice}`)
    }
  },
})
