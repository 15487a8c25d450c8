// Reads and runs the files in test/rules/examples/. The README there describes their fields.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { planOf } from './in-memory.mjs'
import { SAMPLE as RECIPE_SAMPLE } from './recipe-layout.mjs'
import { PROJECT, plainEvent } from './runner.mjs'
import { addRun, ranJob } from './runs.mjs'
import { addEntry, edited, replace, SAMPLE } from './sample.mjs'
import { pullRequest, pushTo } from './scenarios.mjs'

const FOLDER = 'test/rules/examples'
const SAMPLES = { scripts: SAMPLE, 'recipe-files': RECIPE_SAMPLE }

export const EXAMPLE_RULES = readdirSync(join(PROJECT, FOLDER))
  .filter((name) => name.endsWith('.yaml'))
  .map((name) => name.replace(/\.yaml$/, ''))

export const outputPathOf = (rule) => `${FOLDER}/${rule}.out`

export function expectedOutputOf(rule) {
  const path = join(PROJECT, outputPathOf(rule))
  return existsSync(path) ? readFileSync(path, 'utf8') : ''
}

/** Turns the edits of an example into those that `edited` and `Repository.write` take. */
function toEdits(written = {}) {
  const toEdit = (edit) => {
    if (edit === null || typeof edit === 'string') return edit
    return 'append' in edit ? (text) => text + edit.append : replace(edit.replace, () => edit.with)
  }
  return Object.fromEntries(Object.entries(written).map(([path, edit]) => [path, toEdit(edit)]))
}

export function readExample(rule) {
  const text = readFileSync(join(PROJECT, FOLDER, `${rule}.yaml`), 'utf8')
  const { sample = 'scripts', base, change, entry, explanation, action, ...unknown } = parse(text)
  if (Object.keys(unknown).length > 0) throw new Error(`${rule}.yaml has unknown fields: ${Object.keys(unknown)}`)
  return { files: edited(SAMPLES[sample], toEdits(base)), change: toEdits(change), entry, explanation, action }
}

function editsWithEntry({ files, change, entry }) {
  if (!entry) return change
  const changelog = Object.keys(files).find((path) => path.endsWith('perf-changelog.yaml'))
  return { ...change, [changelog]: addEntry(entry) }
}

/** The step's annotations, one a line. Commit ids differ from run to run, so they are left out. */
function annotationsIn(log) {
  const annotations = log.matchAll(/^::(error|warning) title=([\w-]+).*?::(.*)$/gm)
  const lines = Array.from(annotations, ([, level, rule, message]) => `${level}: ${message} [${rule}]\n`)
  return lines.join('').replace(/\b[0-9a-f]{40}\b/g, 'COMMIT')
}

async function addEarlierRun(pull, inputs, { id, 'job-name': nameField }) {
  const { plan } = await pull.run({ ...inputs, token: '' })
  const jobs = plan.jobs.map((job) => ranJob(job, { name: job[nameField] }))
  addRun(pull.github, { id, head_sha: pull.commits.head, jobs, artifacts: [{ name: 'results_bmk' }] })
}

async function runInAction(example) {
  const { files, action } = example
  const inputs = { comments: 'none', ...action.inputs }
  const pull = await pullRequest(editsWithEntry(example), { files, labels: action.labels })
  const { github, repository } = pull

  github.permissions.maintainer = 'write'
  if (action['earlier-run']) await addEarlierRun(pull, inputs, action['earlier-run'])
  if (action['then-push']) pushTo(pull, toEdits(action['then-push']))
  if (action.comment) github.addComment(action.comment, { login: 'maintainer', type: 'User' })
  if (action.forbidden) {
    const refusal = { status: 403, body: { message: 'Resource not accessible by integration' } }
    github.intercept = ({ path }, serve) => (path.includes(action.forbidden) ? refusal : serve())
  }

  const step = {}
  if (action.event) Object.assign(step, { eventName: action.event, event: plainEvent(action.payload) })
  if (action.checkout) step.workspace = repository.checkout(action.checkout, pull.commits.merge)
  let { stdout, outputs } = await pull.run(inputs, step)
  if (action['then-command']) {
    addRun(github, { id: 1000, head_sha: pull.commits.head })
    if (action['earlier-run']?.['then-loses-results']) github.runs[0].artifacts.length = 0
    stdout = (await pull.run({ command: action['then-command'], ticket: outputs.ticket }, step)).stdout
  }
  github.close()
  return annotationsIn(stdout)
}

/** The findings that the rule's example gets, one a line. */
export async function runExample(rule) {
  const example = readExample(rule)
  if (example.action) return runInAction(example)
  const { stderr } = await planOf(editsWithEntry(example), { files: example.files })
  return stderr
}
