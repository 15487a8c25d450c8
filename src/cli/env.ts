// The `env` command: prints a job's variables as bash `export` lines, so that one job can be started by hand on a node.

import type { Command } from 'commander'
import { isError, Refusal, refuse } from '../findings/finding.js'
import { say, suggestName } from '../findings/text.js'
import { buildJobVariables } from '../jobs/variables.js'
import { Catalogue } from '../keys/catalogue.js'
import { SCENARIO_TYPES } from '../keys/rows.js'
import { type NamedJob, toMatrixJob } from '../matrix/listing.js'
import { replaceUnsafeCharacters } from '../matrix/names.js'
import { findLocations, requireMasters } from '../project/locations.js'
import { findIds, MAX_TITLE_LENGTH } from '../reuse/ids.js'
import { sweep } from '../sweep/sweep.js'
import { distinct, distinctBy } from '../values.js'
import { type CommandContext, formatExamples } from './command.js'
import { print } from './print.js'
import { buildSweepRequest } from './sweep-request.js'
import type { FileFlags, Workspace } from './workspace.js'

/** What GitHub shows before the name of a job in a called workflow. */
const CALLERS = /^.* \/ /
/** The ways in which a plan can run a key. If two give jobs of the same name, the earlier one counts. */
const MODIFIER_CHOICES = [{}, { allEvals: true }, { trimConc: true }]
/** The concurrencies in a job's name: `c8`, or `c32-128` for the lowest and the highest. */
const CONCURRENCIES = / c(\d+)(?:-(\d+))?(?: |$)/

export function addEnvCommand(program: Command, context: CommandContext): void {
  program
    .command('env')
    .description("print a job's variables as export lines for bash; needs no git")
    .argument('<job...>', "the job's name, from the plan or from GitHub's list of jobs")
    .addHelpText('after', formatExamples('env "dsr1-fp8-h200-sglang 8k1k tp8 c64" > job.env'))
    .action((words: string[]) =>
      printVariables(context.openWorkspace({ needsGit: false }), words.join(' '), context.withGlobalFlags({})),
    )
}

/** A name starts with its key, or with the start of a key that was too long for it. */
async function findKeysOfName(workspace: Workspace, name: string, flags: FileFlags): Promise<string[]> {
  const { files } = workspace
  const settings = await workspace.readSettingsWithFlags(files, flags)
  const locations = findLocations(files, settings)
  requireMasters(locations, settings)
  const { keys, fileErrors } = await Catalogue.open(files, locations, settings)
  if (fileErrors.length > 0) throw new Refusal(fileErrors)

  const [firstWord = ''] = name.split(' ')
  const wholeKeys = keys.filter((key) => `${name} `.startsWith(`${replaceUnsafeCharacters(key)} `))
  if (wholeKeys.length > 0) return wholeKeys
  const cutKeys = keys.filter((key) => firstWord && replaceUnsafeCharacters(key).startsWith(firstWord))
  if (cutKeys.length > 0) return cutKeys
  const fix = `${suggestName(firstWord, keys)}A job's name starts with its key.`
  refuse('unknown-key', {}, say`There is no key ${firstWord}.`, fix)
}

/** The jobs of the branch's new entries. Only they show which concurrencies an `append-only` job really has. */
async function listPlannedJobs(workspace: Workspace, flags: FileFlags): Promise<NamedJob[]> {
  try {
    const request = await buildSweepRequest(workspace, { ...flags, select: ['changelog'] })
    return (await sweep({ ...request, checks: 'none' })).jobs
  } catch (thrown) {
    // A node's copy of the files may have no git, or no base branch.
    if (thrown instanceof Refusal) return []
    throw thrown
  }
}

/** Every job that a generator command can give, with any of the labels that change a plan. */
async function listGeneratedJobs(workspace: Workspace, generate: string, flags: FileFlags): Promise<NamedJob[]> {
  const jobs: NamedJob[] = []
  for (const modifiers of MODIFIER_CHOICES) {
    const request = await buildSweepRequest(workspace, { ...flags, ...modifiers, select: [], generate })
    const outcome = await sweep({ ...request, checks: 'none' })
    if (outcome.findings.some(isError)) throw new Refusal(outcome.findings)
    jobs.push(...outcome.jobs)
  }
  return jobs
}

/** A word of a generator command that matches this key. `?` stands in for what would end the word or start a set. */
const toQuotedPattern = (key: string): string => `"${key.replace(/["[]/g, '?')}"`

/** The jobs that the name can mean, whether or not a change selects them. Of two with one name, the first counts. */
async function listPossibleJobs(workspace: Workspace, name: string, flags: FileFlags): Promise<NamedJob[]> {
  const patterns = (await findKeysOfName(workspace, name, flags)).map(toQuotedPattern).join(' ')
  const generate = `test-config --config-keys ${patterns} --scenario-type ${SCENARIO_TYPES.join(' ')}`
  const wholeRows = await listGeneratedJobs(workspace, generate, flags)

  // A multi-node job may have run only a part of its row, as for an `append-only` entry that has since been merged.
  const [, lowest, highest = lowest] = CONCURRENCIES.exec(name) ?? []
  const allConcs = distinct(wholeRows.flatMap((job) => job.concs))
  const concs = allConcs.filter((conc) => conc >= Number(lowest) && conc <= Number(highest))
  const partsOfRows =
    concs.length > 0 ? await listGeneratedJobs(workspace, `${generate} --conc ${concs.join(' ')}`, flags) : []

  const planned = await listPlannedJobs(workspace, flags)
  return distinctBy([...planned, ...wholeRows, ...partsOfRows], (job) => job.name)
}

/** `mayBeCut` is for a title of the greatest length: its `c16` may have been `c160`, or `c16 eval`. */
function pickJob(jobs: NamedJob[], name: string, mayBeCut: boolean): NamedJob {
  const exactMatch = jobs.find((job) => job.name === name)
  if (exactMatch && !mayBeCut) return exactMatch
  // Jobs that would share a name each have a hash after it, which a plan with only one of them leaves out.
  const candidates = jobs.filter((job) => job.name.startsWith(mayBeCut ? name : `${name} `))
  if (mayBeCut && candidates[0] && candidates.length === 1) return candidates[0]
  if (candidates.length > 0) {
    const names = candidates.map((job) => job.name)
    refuse('invalid-input', {}, say`${name} is the start of ${names}.`, 'Give one whole name.')
  }
  const allNames = jobs.map((job) => job.name)
  refuse('invalid-input', {}, say`There is no job ${name}.`, `${suggestName(name, allNames)}Give its whole name.`)
}

/** In single quotes, bash takes every other character as text. `##[` is split, since `print` would rewrite it. */
function quoteForBash(text: string): string {
  return `'${text.replaceAll("'", "'\\''").replaceAll('##[', "##''[")}'`
}

async function printVariables(workspace: Workspace, typedName: string, flags: FileFlags): Promise<void> {
  const title = typedName.trim().replace(/\s+/g, ' ').replace(CALLERS, '')
  const [id] = findIds(title)
  const name = id && title.startsWith(id) ? title.slice(id.length).trim() : title
  // A title that was cut after a space has lost that too.
  const mayBeCut = name !== title && title.length >= MAX_TITLE_LENGTH - 1
  const job = pickJob(await listPossibleJobs(workspace, name, flags), name, mayBeCut)
  const variables = buildJobVariables(toMatrixJob(name === title ? job : { ...job, id, title }))
  print(Array.from(variables, ([variable, value]) => `export ${variable}=${quoteForBash(value)}`).join('\n'))
}
