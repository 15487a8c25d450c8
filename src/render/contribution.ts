// The contribution comment: a reminder of the project's rules, posted on pull requests that change a benchmark.

import { join } from 'node:path/posix'
import { findLocations } from '../project/locations.js'
import type { Settings } from '../project/settings.js'
import { requireSource } from '../project/source.js'
import type { Comparison, Revision } from '../revisions/revision.js'

const DEFAULT_TEXT = `### Thank you for contributing

Before this is merged:

- **Match the official recipe.** vLLM and SGLang setups should be those of the [vLLM recipes](https://recipes.vllm.ai/) and the [SGLang cookbook](https://docs.sglang.io/cookbook/intro). If yours differs, a single-node change waits for a pull request to [vllm-project/recipes](https://github.com/vllm-project/recipes) or to [SGLang's docs](https://github.com/sgl-project/sglang/tree/main/docs_new).
- **Ask your own CODEOWNERS first.** Get your company's approval before you turn to the core maintainers.

After the merge, it is up to you that every job passes. A failure is often a flake, which [re-running the failed jobs](https://docs.github.com/en/actions/how-tos/manage-workflow-runs/re-run-workflows-and-jobs#re-running-failed-jobs-in-a-workflow) fixes.

If you get stuck, the core maintainers help on Slack.`

/** Whether a change touches a master file, the changelog or `benchmarks/`. */
export function isContribution({ base, head, affectedPaths }: Comparison, settings: Settings): boolean {
  // A change may move or delete these files, so look where they are in both revisions.
  return [base, head].some((revision) => {
    const { root, masters, changelog } = findLocations(revision, settings)
    const benchmarksFolder = join(root, 'benchmarks/')
    return affectedPaths.some(
      (path) => masters.includes(path) || path === changelog || path.startsWith(benchmarksFolder),
    )
  })
}

/**
 * The comment's text: the template that the settings name, or else the default.
 * A template is posted as Markdown without escaping, so it must come from a revision that the pull request cannot edit.
 */
export async function readContributionText(trusted: Revision, { contributionTemplate }: Settings): Promise<string> {
  if (!contributionTemplate) return DEFAULT_TEXT
  const template = await requireSource(trusted, contributionTemplate)
  return template.text.trim()
}
