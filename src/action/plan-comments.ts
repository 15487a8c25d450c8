// The two comments of the planning call: the contribution reminder, and the plan.

import { resolveRunCommit } from '../event/commits.js'
import { listLabelNames } from '../event/event.js'
import { startsSweep } from '../event/gate.js'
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
    const comment = { name: 'contribution', standIn: INFERENCEX_REMINDER_MARKER, text: () => text }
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

async function postPlan(context: Context, outcome: Outcome, settings: Settings): Promise<Finding[]> {
  const { api, pull, event } = context
  if (!api && !hasAnythingToReport(outcome)) return []
  if (await isPlanOfAnotherCommit(context, outcome)) return []

  async function composeText(postedBodies: string[], limit: number): Promise<string | undefined> {
    const isPosted = postedBodies.length > 0
    if (!api || !pull || (!isPosted && !hasAnythingToReport(outcome))) return undefined
    // An older run that finishes last must not overwrite the plan of a newer push, or of a label added since.
    const current = await fetchCurrentPull(api, pull)
    const ourLabels = Object.values(settings.labels).flat()
    const hasNewLabel = listLabelNames(current).some(
      (name) => ourLabels.includes(name) && !listLabelNames(pull).includes(name),
    )
    if (current.head.sha !== pull.head.sha || (hasNewLabel && isPosted)) return undefined
    return renderPlanMarkdown(outcome, { limit, restIn: "the job summary of the workflow's run", event })
  }

  return postComment(context, { name: 'plan', text: composeText })
}

/** `runInputs` is absent if the call failed before the gate was asked. */
export async function postPlanComments(
  context: Context,
  outcome: Outcome,
  runInputs: RunInputs | undefined,
): Promise<PostingResult> {
  const { pull, event, api, inputs } = context
  // Without the gate's answer, only the event can tell. A label or an edit may be one that starts nothing.
  const isIgnored = runInputs ? outcome.gate.state === 'ignored' : !startsSweep(event)
  // A failure of the API says nothing about the pull request, and must not replace a good plan.
  const hasApiFailed = api?.stopped && outcome.findings.some(({ rule }) => rule === 'unreadable')
  if (!pull || isIgnored || hasApiFailed) return { warnings: [] }

  const result: PostingResult =
    runInputs && inputs.comments.includes('contribution')
      ? await postContribution(context, runInputs)
      : { warnings: [] }
  if (inputs.comments.includes('plan')) {
    result.warnings.push(...(await postPlan(context, outcome, runInputs?.settings ?? defaultSettings())))
  }
  return result
}
