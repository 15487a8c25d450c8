// Makes the invented repository of docs/first-pull-request.md. Usage: node demo/sample.mjs FOLDER
import { existsSync, mkdirSync, readdirSync } from 'node:fs'
import { CLEAN_ENV, Repository } from '../test/support/repository.mjs'
import { addEntry, CHANGELOG, OTHER, SAMPLE } from '../test/support/sample.mjs'

const [folder] = process.argv.slice(2)
if (!folder || (existsSync(folder) && readdirSync(folder).length > 0)) {
  console.error('Name a new or empty folder: node demo/sample.mjs FOLDER')
  process.exit(2)
}

// With fixed dates, everyone gets the commit ids that the page shows.
const date = '2026-01-01T00:00:00Z'
Object.assign(CLEAN_ENV, { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date })

mkdirSync(folder, { recursive: true })
const repository = new Repository(folder)
repository.git('init', '-q', '-b', 'main')
repository.commit(SAMPLE, 'Start')
repository.git('checkout', '-q', '-b', 'other-change')
const link = 'https://github.com/example/bench/pull/3'
repository.commit(
  { [CHANGELOG]: addEntry(OTHER, { description: 'Run Wren on the new driver', link }) },
  'Run Wren again',
)
repository.git('checkout', '-q', 'main')
console.log(`The sample repository is in ${folder}.`)
