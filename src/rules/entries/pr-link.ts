import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'

const PULL_LINK = /^https?:\/\/\S+\/pull\/([1-9]\d*)(?:[/?#]\S*)?$/i

const leadsTo = (link: string, url: string): boolean =>
  `${link}/`.toLowerCase().replace(/[?#]/, '/').startsWith(`${url.toLowerCase()}/`)

export const prLink = warning({
  name: 'pr-link',
  about: "A `pr-link` is a placeholder or another pull request's.",
  except: "another pull request's link, unless the run is on a pull request",
  *check({ entries, change, pullUrl }) {
    // An old entry that was edited looks new, and its link is right as it is.
    const edited = new Set(change?.findings.flatMap(({ rule, line }) => (rule === 'old-entry-changed' ? [line] : [])))
    for (const { fields, content } of entries) {
      const url = edited.size > 0 && edited.has(content.at().line) ? undefined : pullUrl
      const link = fields['pr-link'].trim()
      const isLink = PULL_LINK.test(link)
      if (isLink && (!url || leadsTo(link, url))) continue
      const what = isLink ? 'which is another pull request.' : 'which links to no pull request.'
      const fix = url ? say`Write ${url}.` : "Write the pull request's link once it has one."
      yield report(content.at('pr-link'), say`${'pr-link'} is ${link}, ` + what, fix)
    }
  },
})
