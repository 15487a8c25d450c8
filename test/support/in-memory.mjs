// The pure middle on files held in memory: no git, no process.
import { createHash } from 'node:crypto'
import { parseArgs } from 'node:util'
import { OPEN_GATE } from '../../src/event/gate.ts'
import { asFindings } from '../../src/findings/finding.ts'
import { readPolicy } from '../../src/project/priority-policy.ts'
import { buildPlanFile } from '../../src/render/outputs.ts'
import { renderPlanMarkdown } from '../../src/render/plan/plan-comment.ts'
import { renderFindingLine } from '../../src/render/terminal.ts'
import { compareSnapshots, createSnapshot } from '../../src/revisions/snapshot.ts'
import { loadSettings } from '../../src/sweep/load-settings.ts'
import { emptyOutcome, NO_REFS } from '../../src/sweep/outcome.ts'
import { sweep } from '../../src/sweep/sweep.ts'
import { validate } from '../../src/sweep/validate.ts'
import { edited, SAMPLE } from './sample.mjs'

/** Path to its content, or to `{ linkTo: target }`. */
export function snapshotOf(files) {
  const treeFile = ([path, content]) => {
    const bytes = Buffer.from(content.linkTo ?? content)
    const id = createHash('sha1').update(bytes).digest('hex')
    return [path, { path, id, mode: content.linkTo ? '120000' : '100644', bytes }]
  }
  return createSnapshot(new Map(Object.entries(files).map(treeFile)), async ({ bytes }) => bytes)
}

/** Plans the change between two sets of files, or with `generate` the second. */
export async function sweepOf(base, head, { queue, generate, ...request } = {}) {
  const comparison = compareSnapshots(await snapshotOf(base), await snapshotOf(head))
  try {
    const settings = await loadSettings(comparison.head)
    return await sweep({
      subject: generate ? { revision: comparison.head, generate } : { comparison },
      refs: NO_REFS,
      settings,
      policy: await readPolicy(comparison.head, settings),
      gate: OPEN_GATE,
      select: ['changelog', 'config'],
      modifiers: { trimConc: false, allEvals: false, evalsOnly: false },
      queue: { eventName: 'pull_request', runId: '1', runAttempt: '1', labels: [], ...queue },
      ...request,
    })
  } catch (thrown) {
    return emptyOutcome(OPEN_GATE, NO_REFS, asFindings(thrown))
  }
}

export const errorsOf = ({ findings }) => findings.filter(({ level }) => level === 'error')

const told = (findings) => ({
  findings: JSON.parse(JSON.stringify(findings)),
  rules: findings.map(({ rule }) => rule),
  code: errorsOf({ findings }).length > 0 ? 1 : 0,
  stderr: findings.map((one) => `${renderFindingLine(one, (_, text) => text)}\n`).join(''),
})

const FLAG = { type: 'boolean', default: false }
const FLAGS = {
  select: { type: 'string', default: 'changelog,config' },
  generate: { type: 'string' },
  'trim-conc': FLAG,
  'all-evals': FLAG,
  'evals-only': FLAG,
}

/** The plan file for `edits` to `files`, which `base` edits first. `args` are flags of `plan`. */
export async function planOf(edits, { files = SAMPLE, base = {}, args = [], ...request } = {}) {
  const { values: flags } = parseArgs({ args, options: FLAGS })
  const before = edited(files, base)
  const outcome = await sweepOf(before, edited(before, edits), {
    select: flags.select.split(/, ?/),
    generate: flags.generate,
    modifiers: { trimConc: flags['trim-conc'], allEvals: flags['all-evals'], evalsOnly: flags['evals-only'] },
    ...request,
  })
  const plan = JSON.parse(JSON.stringify(buildPlanFile(outcome)))
  return Object.defineProperties(
    { ...plan, ...told(outcome.findings), keys: plan['config-keys'], names: plan.jobs.map(({ name }) => name) },
    {
      outcome: { value: outcome },
      markdown: { get: () => renderPlanMarkdown(outcome, { limit: 65_536, restIn: 'the summary' }) },
    },
  )
}

/** What `validate` finds in `files` after `edits`. */
export async function validationOf(edits, files = SAMPLE) {
  const revision = await snapshotOf(edited(files, edits))
  return told((await validate(revision, await loadSettings(revision), [])).findings)
}
