// Turns schemas/ into validators and types. Compiling at run time would cost 100 ms a start.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import Ajv from 'ajv'
import standaloneCode from 'ajv/dist/standalone/index.js'
import { compile } from 'json-schema-to-typescript'

// Keys and entries are checked one at a time, so those validators start below the file's root.
const ROOTS = {
  master: '#/definitions/config',
  changelog: '#/definitions/entry',
  runners: '',
  priority: '',
  settings: '',
}
const BANNER = '// Generated from schemas/ by `npm run bundle`.\n'
const OUT = 'src/generated'

/** Conditions have no TypeScript equivalent; the definitions that they choose between do. */
const withoutConditions = (name, value) => (['allOf', 'if', 'then', 'else'].includes(name) ? undefined : value)

/** Messages quote only the description of a pattern. The rest would just be parsed at every start. */
function withoutDescriptions(name, value) {
  return name === 'description' && typeof value === 'string' && !this.pattern ? undefined : value
}

rmSync(OUT, { recursive: true, force: true })
mkdirSync(OUT)
const ajv = new Ajv({
  allErrors: true,
  verbose: true,
  messages: false,
  allowUnionTypes: true,
  inlineRefs: false,
  code: { source: true, esm: true, lines: true },
})
const validators = {}
let declarations = `${BANNER}import type { ValidateFunction } from 'ajv'\n`

for (const [name, root] of Object.entries(ROOTS)) {
  const text = readFileSync(`schemas/${name}.schema.json`, 'utf8')
  ajv.addSchema(JSON.parse(text, withoutDescriptions), name)
  validators[`${name}Schema`] = name + root
  declarations += `export const ${name}Schema: ValidateFunction\n`
  const shape = JSON.parse(text, withoutConditions)
  const { definitions, title } = shape
  // An object at the root makes the generator visit every definition.
  const options = { bannerComment: BANNER, unreachableDefinitions: true, ignoreMinAndMaxItems: true }
  writeFileSync(
    `${OUT}/${name}.d.ts`,
    await compile(root ? { title, type: 'object', definitions } : shape, name, options),
  )
}
writeFileSync(`${OUT}/validators.js`, BANNER + standaloneCode(ajv, validators))
writeFileSync(`${OUT}/validators.d.ts`, declarations)

// Every field name that the schema knows, so that a known field in the wrong place is reported as a mistake.
const { definitions } = JSON.parse(readFileSync('schemas/master.schema.json', 'utf8'))
const maps = [...Object.values(definitions), definitions.config.properties.scenarios]
const fields = [...new Set(maps.flatMap(({ properties = {} }) => Object.keys(properties)))]
writeFileSync(`${OUT}/master-fields.ts`, `${BANNER}export const MASTER_FIELDS: string[] = ${JSON.stringify(fields)}\n`)
