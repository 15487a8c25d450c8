import { say } from '../../findings/text.js'
import { distinct, distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'

export const undeclaredField = warning({
  name: 'undeclared-field',
  about: 'A key has a field that is neither known nor declared. It is carried into the jobs.',
  *check({ recipes, catalogue, outputs }) {
    const isOurs = outputs?.jobs[0]?.isOurs ?? true
    const orElse = isOurs ? say` If it should change the jobs, use ${'jobs-from'}.` : ''
    const keys = distinct(recipes.map(({ config }) => config.key))
    const fields = keys.flatMap((key) => catalogue.expand(key).undeclared)
    for (const { name, level, at } of distinctBy(fields, (field) => field.name)) {
      const message = say`${name} is not a field that sweep-matrix knows. It goes into the jobs as written, and has no other effect.`
      const accept = level ? say`declare it under ${`extra-fields.${level}`} in the settings` : 'turn this rule off'
      yield report(at(), message, `If that is right, ${accept}.${orElse}`)
    }
  },
})
