// reuse.yml over the life of one pull request. The stand-in API remembers each run as act played it.
import assert from 'node:assert/strict'
import { chmodSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { Repository, scratch } from '../support/repository.mjs'
import { addRun, ranJob } from '../support/runs.mjs'
import { addEntry, CHANGELOG, OTHER } from '../support/sample.mjs'
import { pullRequest, pushTo, squash } from '../support/scenarios.mjs'
import { act } from './act.mjs'

/** A `curl` that writes an empty list where it is told to, and asks no host. */
function offlinePath() {
  const curl = '#!/bin/sh\nuntil [ "$1" = --output ]; do shift; done\nmkdir -p "$(dirname "$2")" && echo [] > "$2"\n'
  const { dir } = new Repository().write({ curl })
  chmodSync(join(dir, 'curl'), 0o755)
  return `${dir}:${process.env.PATH}`
}

async function lifeOfPull(workspace) {
  const pull = await pullRequest({ [CHANGELOG]: addEntry(OTHER) })
  const { github, commits, event } = pull
  const ids = (await pull.run({ reuse: 'pull-request', comments: 'none' })).jobs.map(({ id }) => id).sort()
  const variables = { ARTIFACTS: scratch(), PATH: offlinePath() }

  async function play({ env, ...step } = {}) {
    const id = 900 + github.runs.length
    const trigger = { eventName: 'pull_request', event, sha: commits.merge, ...step }
    const { jobs, log } = await act('reuse.yml', {
      ...trigger,
      workspace,
      github,
      env: { ...variables, GITHUB_RUN_ID: id, ...env },
    })
    assert.equal(jobs.find((job) => job.id === 'collect')?.conclusion, 'success', log)
    const folder = join(variables.ARTIFACTS, String(id))
    const artifacts = readdirSync(folder).map((name) => ({ id: Number.parseInt(name, 10), name: name.split(' ')[1] }))
    const path = '.github/workflows/reuse.yml'
    addRun(github, {
      id,
      path,
      head_sha: commits.head,
      artifacts,
      jobs: jobs.map(({ name, conclusion }) => ranJob({ name }, { conclusion })),
    })
    const files = readdirSync(folder, { recursive: true }).filter((file) => /^\d+ results_bmk.*\.json$/.test(file))
    return {
      ran: jobs.flatMap((job) => (job.id === 'benchmark' ? job.echoed[0].id : [])).sort(),
      collected: files.map((file) => basename(file, '.json')).sort(),
    }
  }
  return { pull, ids, play }
}

export const reuseChecks = (workspace) => ({
  async 'reuse.yml runs only the failed job after a push of docs, and collects the whole plan'() {
    const { pull, ids, play } = await lifeOfPull(workspace)
    assert.deepEqual(await play({ env: { FAIL_UPLOAD: `bmk_${ids[0]}` } }), { ran: ids, collected: ids.slice(1) })
    pushTo(pull, { 'README.md': 'Words\n' })
    assert.deepEqual(await play(), { ran: [ids[0]], collected: ids })
    pushTo(pull, { 'README.md': 'More words\n' })
    assert.deepEqual(await play(), { ran: [], collected: ids })
    assert.match(pull.bodies('visualizer')[0], /unofficialRun=902,901,900>/)
  },

  async 'reuse.yml runs nothing after the merge of a whole green run, and still collects'() {
    const { pull, ids, play } = await lifeOfPull(workspace)
    assert.deepEqual(await play(), { ran: ids, collected: ids })
    assert.deepEqual(await play(squash(pull)), { ran: [], collected: ids })
  },
})
