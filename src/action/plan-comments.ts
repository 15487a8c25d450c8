import { ownRef } from '../event/commits.js'
import { labelsOf } from '../event/event.js'
import { startsSweep } from '../event/gate.js'
import type { Finding } from '../findings/finding.js'
import { asWarnings } from '../findings/finding.js'
import { currentPull } from '../github/pull.js'
import type { OurComment } from '../github/thread.js'
import { defaultSettings } from '../project/settings.js'
import { contributionText, isContribution } from '../render/contribution.js'
import { hasNews, planMarkdown } from '../render/plan-comment.js'
import type { Posted } from './command.js'
import type { Context } from './context.js'
import type { Setup } from './decide.js'
import type { PlanStep } from './plan.js'
import { post } from './posting.js'

/** The contribution comment of the workflow that we replace. */
const OLD_MARKER = '<!-- recipe-reminder -->'

async function postContribution(context: Context, { subject, trusted, settings }: Setup): Promise<Posted> {
  if (!('comparison' in subject) || !isContribution(subject.comparison, settings)) return { warnings: [] }
  try {
    const text = await contributionText(trusted, settings)
    const warnings = await post(context, { name: 'contribution', standIn: OLD_MARKER, text: () => text })
    return { warnings, unposted: warnings.length > 0 ? text : undefined }
  } catch (thrown) {
    return { warnings: asWarnings(thrown) }
  }
}

async function postPlan(context: Context, { outcome, setup }: PlanStep): Promise<Finding[]> {
  const settings = setup?.settings ?? defaultSettings()
  const { api, pull, event } = context
  if (!api && !hasNews(outcome)) return []
  // A dispatch may name any commit, and the comment is the plan of the pull request's head.
  if (event.asked && context.inputs.headRef) {
    const own = [event.asked.head.sha, await ownRef(event, context.merge).catch(() => undefined)]
    if (!own.includes(outcome.refs.headSha)) return []
  }
  const text: OurComment['text'] = async (bodies, limit) => {
    if (!api || !pull || (bodies.length === 0 && !hasNews(outcome))) return undefined
    // An older run that finishes last must not overwrite the plan of a newer push, or of a label added since.
    const current = await currentPull(api, pull)
    const related = Object.values(settings.labels).flat()
    const isRelabelled = labelsOf(current).some((name) => related.includes(name) && !labelsOf(pull).includes(name))
    if (current.head.sha !== pull.head.sha || (isRelabelled && bodies.length > 0)) return undefined
    return planMarkdown(outcome, { limit, restIn: "the job summary of the workflow's run", event })
  }
  return post(context, { name: 'plan', text })
}

export async function postComments(context: Context, planned: PlanStep): Promise<Posted> {
  const {
    pull,
    event,
    api,
    inputs: { comments },
  } = context
  const { outcome, setup } = planned
  // Before the gate has spoken, a label or an edit may be one that starts nothing.
  const isIgnored = setup ? outcome.gate.state === 'ignored' : !startsSweep(event)
  const hasFailed = api?.stopped && outcome.findings.some(({ rule }) => rule === 'unreadable')
  if (!pull || isIgnored || hasFailed) return { warnings: [] }
  const posted = setup && comments.includes('contribution') ? await postContribution(context, setup) : { warnings: [] }
  return {
    ...posted,
    warnings: [...posted.warnings, ...(comments.includes('plan') ? await postPlan(context, planned) : [])],
  }
}
