import { count } from '../findings/text.js'
import { MAX_COMMENT_SIZE } from '../limits.js'
import { distinct } from '../values.js'
import { folded, paragraphs } from './markdown.js'

/** For all but the list of earlier runs. */
const SPARE_SIZE = 4000

/** The comment is its own record: its links say which runs it has seen. */
const runsIn = (body: string): string[] => body.match(/(?<=\?unofficialRun=)\d+/g) ?? []

/** The links of this run and of those in `bodies`, the newest first, whichever finished last. */
export function visualizerText(url: string, runId: string, bodies: string[]): string {
  const [newest = runId, ...earlier] = distinct([runId, ...bodies.flatMap(runsIn)]).sort((a, b) =>
    Number(BigInt(b) - BigInt(a)),
  )
  const link = (page: string, id: string): string => `${url}/${page}?unofficialRun=${id}`
  const line = (id: string): string =>
    `- Run ${id}: [inference](${link('inference', id)}), [evaluation](${link('evaluation', id)})`
  const lines = earlier.slice(0, Math.floor((MAX_COMMENT_SIZE - SPARE_SIZE) / (line(newest).length + 1))).map(line)
  return paragraphs(
    `### Results of run ${newest}`,
    `- Inference: <${link('inference', newest)}>\n- Evaluation: <${link('evaluation', newest)}>`,
    lines.length > 0 && folded(count(lines.length, 'earlier run'), lines.join('\n')),
  )
}
