// The two comments of the planning call: the contribution reminder, and the plan.

import { resolveRunCommit } from '../event/commits.js'
import { startsSweep } from '../event/gate.js'
import { hasNewerBase, hasNewerHead, listNewerLabels } from '../event/newer-events.js'
import { asWarnings, type Finding } from '../findings/finding.js'
import { fetchCurrentPull } from '../github/pull.js'
import { defaultSettings, type Settings } from '../project/settings.js'
import { isContribution, readContributionText } from '../render/contribution.js'
import { hasAnythingToReport, renderPlanMarkdown } from '../render/plan/plan-comment.js'
import type { Outcome } from '../sweep/outcome.js'
import type { PostingResult } from './command.js'
import type { Context } from './context.js'
import { postComment } from './posting.js'
import type { RunInputs } from './run-inputs.js'

/** InferenceX's own workflow posts the same reminder under this marker. A pull request that has it needs no second. */
const INFERENCEX_REMINDER_MARKER = '<!-- recipe-reminder -->'

async function postContribution(context: Context, { subject, trusted, settings }: RunInputs): Promise<PostingResult> {
  if (!('comparison' in subject) || !isContribution(subject.comparison, settings)) return { warnings: [] }
  try {
    const text = await readContributionText(trusted, settings)
    const comment = { name: 'contribution', equivalentMarker: INFERENCEX_REMINDER_MARKER, text: () => text }
    const warnings = await postComment(context, comment)
    return { warnings, unposted: warnings.length > 0 ? text : undefined }
  } catch (thrown) {
    return { warnings: asWarnings(thrown) }
  }
}

/** A dispatch may name any commit in `head-ref`, but the comment must show the plan of the pull request's head. */
async function isPlanOfAnotherCommit({ event, inputs, findTestMerge }: Context, outcome: Outcome): Promise<boolean> {
  if (!event.requestedPull || !inputs.headRef) return false
  const mergeOrHead = await resolveRunCommit(event, findTestMerge).catch(() => undefined)
  return outcome.refs.headSha !== event.requestedPull.head.sha && outcome.refs.headSha !== mergeOrHead
}

/**
 * Whether this run's plan is out of date. After a newer push, it posts nothing. After a new base or label, it only
 * avoids overwriting a posted plan: those events may start no other run, and an old plan is better than none.
 */
async function isPlanSuperseded(
  { api, pull, event }: Context,
  settings: Settings,
  isPosted: boolean,
): Promise<boolean> {
  if (!api || !pull) return false
  const current = await fetchCurrentPull(api, pull)
  if (hasNewerHead(event, pull, current)) return true
  const ourLabels = Object.values(settings.labels).flat()
  const hasNewerLabel = listNewerLabels(event, pull, current).some((name) => ourLabels.includes(name))
  return isPosted && (hasNewerLabel || hasNewerBase(event, pull, current))
}

async function postPlan(context: Context, outcome: Outcome, settings: Settings): Promise<Finding[]> {
  const { api, event, inputs } = context
  if (!api && !hasAnythingToReport(outcome)) return []
  if (await isPlanOfAnotherCommit(context, outcome)) return []

  function composeText(postedBodies: string[], limit: number): string | undefined {
    if (postedBodies.length === 0 && !hasAnythingToReport(outcome)) return undefined
    const restIn = "the job summary of the workflow's run"
    return renderPlanMarkdown(outcome, { limit, restIn, event, postedBody: postedBodies[0] })
  }

  const isSuperseded = (isPosted: boolean): Promise<boolean> => isPlanSuperseded(context, settings, isPosted)
  // Jobs that someone asks for by a command line must not replace the review of what the pull request changes.
  const name = event.requestedPull && inputs.generate ? 'requested-plan' : 'plan'
  return postComment(context, { name, text: composeText, isSuperseded })
}

/** `runInputs` is absent if the call failed before the gate was asked. */
export async function postPlanComments(
  context: Context,
  outcome: Outcome,
  runInputs: RunInputs | undefined,
): Promise<PostingResult> {
  const { pull, event, api, inputs } = context
  // If the call failed before the gate decided, post only for an event that is certain to start a sweep.
  const isIgnored = runInputs ? outcome.gate.state === 'ignored' : !startsSweep(event)
  // A failure of the API says nothing about the pull request, and must not replace a good plan.
  const hasApiFailed = api?.stopped && outcome.findings.some(({ rule }) => rule === 'unreadable')
  if (!pull || isIgnored || hasApiFailed) return { warnings: [] }

  const postsContribution = runInputs && inputs.comments.includes('contribution')
  const [contribution, planWarnings] = await Promise.all([
    postsContribution ? postContribution(context, runInputs) : { warnings: [] },
    inputs.comments.includes('plan') ? postPlan(context, outcome, runInputs?.settings ?? defaultSettings()) : [],
  ])
  return { ...contribution, warnings: [...contribution.warnings, ...planWarnings] }
}
