// Whether an event runs, holds or ignores a sweep.
import { expect, test } from 'vitest'
import { decideGate } from '../../src/event/gate.ts'
import { defaultSettings } from '../../src/project/settings.ts'
import { pullRequestEvent } from '../support/runner.mjs'

const SWEEP = 'sweep-enabled'
const LABELED = { action: 'labeled', label: SWEEP, labels: [SWEEP] }
const NEW_BASE = { action: 'edited', payload: { changes: { base: { ref: { from: 'parent' } } } } }

function gateFor({ name = 'pull_request', facts, payload, ...pull }) {
  const event = { name, payload: { ...pullRequestEvent({ base: 'b', head: 'h' }, pull), ...payload }, sha: 'm' }
  return decideGate({
    event,
    labelNames: defaultSettings().labels,
    policyLabels: ['patched'],
    requireLabel: false,
    headMessage: 'Change',
    ...facts,
  })
}

function fork({ hasTestMerge = true, ...facts } = {}, now = {}) {
  const pull = { state: 'open', draft: false, labels: [{ name: SWEEP }], head: { sha: 'h' }, ...now }
  return {
    name: 'pull_request_target',
    fork: true,
    ...LABELED,
    facts: { senderHasWriteAccess: true, approval: { pull, hasTestMerge }, ...facts },
  }
}

test.each([
  ...['opened', 'reopened', 'synchronize', 'ready_for_review'].map((action) => ['open', '', { action }]),
  ...['closed', 'edited', 'assigned', 'converted_to_draft'].map((action) => [
    'ignored',
    action,
    { action, labels: [SWEEP] },
  ]),
  ...[SWEEP, 'ALL-EVALS', 'agentx-fast', 'Patched'].map((label) => [
    'open',
    '',
    { action: 'labeled', label, labels: [label] },
  ]),
  ['ignored', 'no bearing', { action: 'labeled', label: 'bug', labels: [SWEEP, 'bug'] }],
  ['ignored', 'no bearing', { action: 'unlabeled', label: 'bug', labels: [SWEEP] }],
  ['ignored', 'no sweep label is left', { action: 'unlabeled', label: SWEEP }],
  ['open', '', { action: 'unlabeled', label: 'all-evals', labels: [SWEEP] }],
  ...['evals-only', 'All-Evals', 'agentx-fast'].flatMap((label) => [
    ['open', '', { action: 'unlabeled', label }],
    ['ignored', 'no sweep label is left', { action: 'unlabeled', label, facts: { requireLabel: true } }],
  ]),
  ['open', '', NEW_BASE],
  ['held', 'needs a sweep label, such as `full-sweep-enabled`', { ...NEW_BASE, facts: { requireLabel: true } }],
  ['held', 'adds a sweep label', { ...fork(), ...NEW_BASE }],
  ['ignored', 'only if the base', { action: 'edited', payload: { changes: { title: { from: 'Old' } } } }],
  ['ignored', 'this repository', { name: 'pull_request_target', ...LABELED }],
  ['held', 'closed', { ...LABELED, state: 'closed' }],
  ['held', 'draft', { draft: true }],
  ['held', 'skip-sweep', { facts: { headMessage: 'Fix a typo\n\n[skip-sweep]' } }],
  ['held', 'needs a sweep label', { labels: ['all-evals'], facts: { requireLabel: true } }],
  ['open', '', { labels: [SWEEP], facts: { requireLabel: true } }],
  ['held', 'more than one', { labels: [SWEEP, 'full-sweep-enabled'] }],
  ['held', 'fork', { head: { sha: 'h', repo: null } }],
  ['open', '', fork()],
  ['open', '', { ...fork({ sweepDrafts: true }, { draft: true }), draft: true }],
  ['open', '', { draft: true, labels: [SWEEP], facts: { sweepDrafts: true } }],
  ['held', 'is a draft', { draft: true, labels: [SWEEP] }],
  ['held', 'a draft needs a sweep label', { draft: true, labels: ['all-evals'], facts: { sweepDrafts: true } }],
  ...[
    'issue_comment',
    'pull_request_review',
    'pull_request_review_comment',
    'issues',
    'discussion',
    'discussion_comment',
    'fork',
    'watch',
    'gollum',
  ].flatMap((name) => [
    ['open', '', { name, action: 'created', facts: { senderHasWriteAccess: true } }],
    ['held', '`sender` lacks the write access', { name, action: 'created', facts: { senderHasWriteAccess: false } }],
    ['held', 'could not be checked', { name, action: 'created' }],
  ]),
  ['held', 'adds a sweep label', { ...fork(), name: 'pull_request' }],
  ['held', 'adds a sweep label', { ...fork(), action: 'synchronize' }],
  ['held', 'adds a sweep label', { ...fork(), label: 'all-evals' }],
  ['held', 'could not be checked', { ...fork(), facts: {} }],
  ['held', 'write access', fork({ senderHasWriteAccess: false })],
  ['held', 'no test merge', fork({ hasTestMerge: false })],
  ['held', 'now closed', fork({}, { state: 'closed' })],
  ['held', 'or a draft', fork({}, { draft: true })],
  ['held', 'is gone', fork({}, { labels: [{ name: 'full-sweep-enabled' }] })],
  ['held', 'now has more than one', fork({}, { labels: [{ name: SWEEP }, { name: 'full-sweep-enabled' }] })],
  ['held', 'pushed to', fork({}, { head: { sha: 'newer' } })],
])('case %#: the gate is %s: %s', (state, words, given) => {
  expect(gateFor(given)).toMatchObject({ state, reason: expect.stringContaining(words) })
})

test.each([
  ['bug', []],
  ['Sweep-Enabled', ['trimConc']],
  ['full-sweep-enabled', ['canary']],
  ['full-sweep-fail-fast', ['canary', 'failFast']],
  ['non-canary-full-sweep-enabled', []],
  ['full-sweep-fail-fast-no-canary', ['failFast']],
  ['all-evals', ['allEvals']],
  ['evals-only', ['evalsOnly']],
])('the label %s turns on %j', (label, effects) => {
  expect(Object.entries(gateFor({ labels: [label] })).flatMap(([name, value]) => (value === true ? name : []))).toEqual(
    effects,
  )
})
