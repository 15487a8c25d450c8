// Catches a changelog entry whose `pr-link` is still a placeholder, or was copied from another entry.
// Readers of the results could then not find the pull request that changed them.

import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'

/** Such as `https://github.com/owner/repo/pull/12`, which may go on with `/files`, a query or an anchor. */
const PULL_REQUEST_LINK = /^https?:\/\/\S+\/pull\/[1-9]\d*(?:[/?#]\S*)?$/i

/** Both get a final slash, so that `/pull/123` is not taken for a page of `/pull/12`. */
function linksToPullRequest(link: string, pullUrl: string): boolean {
  const linkPath = `${link.replace(/[?#]/, '/')}/`
  return linkPath.toLowerCase().startsWith(`${pullUrl.toLowerCase()}/`)
}

export const prLink = warning({
  name: 'pr-link',
  about: "A `pr-link` is a placeholder or another pull request's.",
  except: "another pull request's link, unless the run is on a pull request",
  *check({ entries, change, pullUrl }) {
    // An old entry that was edited looks new, but is right to link to its own, older pull request.
    const editFindings = change?.findings.filter(({ rule }) => rule === 'old-entry-changed') ?? []
    const editedLines = new Set(editFindings.map(({ line }) => line))

    for (const { fields, content } of entries) {
      // Finding an entry's line costs a parse, so it is skipped when no entry was edited.
      const isOldEntry = editedLines.size > 0 && editedLines.has(content.at().line)
      const expectedUrl = isOldEntry ? undefined : pullUrl
      const link = fields['pr-link'].trim()
      const fix = expectedUrl ? say`Write ${expectedUrl}.` : "Write the pull request's link once it has one."
      if (!PULL_REQUEST_LINK.test(link)) {
        const message = say`${'pr-link'} is ${link}, which links to no pull request.`
        const needsHint = !expectedUrl && !link.endsWith('XXX')
        const hint = needsHint ? say` Until then write ${'XXX'}, which InferenceX's merge helper fills in.` : ''
        yield report(content.at('pr-link'), message, fix + hint, { group: 'placeholder' })
      } else if (expectedUrl && !linksToPullRequest(link, expectedUrl)) {
        const message = say`${'pr-link'} is ${link}, which is another pull request.`
        yield report(content.at('pr-link'), message, fix, { group: 'other-pull-request' })
      }
    }
  },
})
