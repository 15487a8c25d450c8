import { join } from 'node:path/posix'
import { locate } from '../project/locations.js'
import type { Settings } from '../project/settings.js'
import { requireSource } from '../project/source.js'
import type { Comparison, Revision } from '../revisions/revision.js'

const DEFAULT_TEXT = `### Thank you for contributing

Before this is merged:

- **Match the official recipe.** vLLM and SGLang setups should be those of the [vLLM recipes](https://recipes.vllm.ai/) and the [SGLang cookbook](https://docs.sglang.io/cookbook/intro). If yours differs, a single-node change waits for a pull request to [vllm-project/recipes](https://github.com/vllm-project/recipes) or to [SGLang's docs](https://github.com/sgl-project/sglang/tree/main/docs_new).
- **Ask your own CODEOWNERS first.** Get your company's approval before you turn to the core maintainers.

After the merge, it is up to you that every job passes. A failure is often a flake, which [re-running the failed jobs](https://docs.github.com/en/actions/how-tos/manage-workflow-runs/re-run-workflows-and-jobs#re-running-failed-jobs-in-a-workflow) cures.

If you get stuck, the core maintainers help on Slack.`

/** Whether a change touches master files, the changelog or `benchmarks/`. */
export function isContribution({ base, head, reachedPaths }: Comparison, settings: Settings): boolean {
  return [locate(base, settings), locate(head, settings)].some(({ root, masters, changelog }) =>
    reachedPaths.some(
      (path) => masters.includes(path) || path === changelog || path.startsWith(join(root, 'benchmarks/')),
    ),
  )
}

/** A template is Markdown as it stands, so it comes only from a trusted revision. */
export async function contributionText(trusted: Revision, { contributionTemplate }: Settings): Promise<string> {
  return contributionTemplate ? (await requireSource(trusted, contributionTemplate)).text.trim() : DEFAULT_TEXT
}
