// Holds the docs to the product.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { PAGES } from '../scripts/docs/generated-files.mjs'
import { Repository } from './support/repository.mjs'
import { PROJECT, runCli } from './support/runner.mjs'
import { CHANGELOG, MASTER, RUNNERS, SETTINGS, SHOWCASE } from './support/sample.mjs'
import { pullRequest, sampleWith } from './support/scenarios.mjs'

const read = (path) => readFileSync(join(PROJECT, path), 'utf8')
const blocks = (path, language) =>
  Array.from(read(path).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')), ([, text]) => text)
const action = parse(read('action.yml'))

/** The rows of the table with this header, as lists of cells. */
function table(path, header) {
  const lines = read(path).split(`\n| ${header} |`)[1].split('\n\n')[0].trim().split('\n')
  return lines.slice(2).map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  )
}

test.each(Object.keys(PAGES))('the generated parts of %s are up to date', async (path) => {
  expect(read(path), 'Run "npm run docs".').toBe(await PAGES[path]())
})

test('the outputs are those of action.yml, which are those that the action sets', async () => {
  const described = (all) => Object.entries(all).map(([name, { description }]) => [`\`${name}\``, description])
  expect(table('docs/action.md', 'Output')).toEqual(described(action.outputs))
  const { run } = await pullRequest(SHOWCASE)
  expect(Object.keys((await run()).outputs).sort()).toEqual(Object.keys(action.outputs).sort())
})

test('every setting is listed', () => {
  const names = table('docs/settings.md', 'Setting').flatMap(([cell]) => cell.match(/[a-z-]+/g))
  expect(names.sort()).toEqual(Object.keys(JSON.parse(read('schemas/settings.schema.json')).properties).sort())
})

test('the sample files are valid', async () => {
  const [master, runners, changelog, policy] = blocks('docs/format.md', 'yaml')
  const settings = blocks('docs/settings.md', 'yaml').join('')
  const { dir } = new Repository().write({
    [MASTER]: master,
    [RUNNERS]: runners,
    [CHANGELOG]: changelog,
    'configs/ci-priority.yaml': policy,
    [SETTINGS]: settings,
  })
  expect(await runCli(dir, 'validate')).toMatchObject({
    stderr: '',
    stdout: expect.stringContaining('1 key and 1 entry'),
  })
})

test.each(['README.md', 'docs/cli.md'].flatMap((path) => read(path).match(/^sweep-matrix [^#\n]*/gm)))(
  '%s',
  async (line) => {
    const args = line
      .match(/"[^"]*"|\S+/g)
      .slice(1)
      .map((word) => word.replaceAll('"', ''))
    expect((await runCli(sampleWith().write(SHOWCASE).dir, ...args)).code).toBe(0)
  },
)

test('links lead to a file, and to a heading in it', () => {
  const pages = [
    'README.md',
    'CHANGELOG.md',
    'SECURITY.md',
    ...readdirSync(join(PROJECT, 'docs')).map((name) => `docs/${name}`),
  ].filter((path) => path.endsWith('.md'))
  const headings = (path) =>
    read(path)
      .match(/(?<=^#+ ).*/gm)
      .map((text) =>
        text
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      )
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, heading]) => {
      const target = file ? join(dirname(page), file) : page
      return existsSync(join(PROJECT, target)) && (!heading || headings(target).includes(heading))
        ? []
        : `${page}: ${link}`
    }),
  )
  expect(broken).toEqual([])
})

test("--version is the package's", async () => {
  expect((await runCli(PROJECT, '--version')).stdout).toBe(`${JSON.parse(read('package.json')).version}\n`)
})
