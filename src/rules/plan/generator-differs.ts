import { count, listed, say } from '../../findings/text.js'
import type { Job } from '../../jobs/job.js'
import { report, warning } from '../rule.js'

const MOST_FIELDS = 3

const value = (text: string | undefined): string => (text === undefined ? 'not set' : say`${text}`)

function side(jobs: Job[], whose: string): string {
  const [first] = jobs
  const example = first
    ? say`, such as ${`${first.key} ${first.label}${first.concs.length > 0 ? ` c${first.concs}` : ''}${first.isEval ? ' eval' : ''}`.trim()}`
    : ''
  return `${count(jobs.length, 'job')} only in ${whose}${example}`
}

export const generatorDiffers = warning({
  name: 'generator-differs',
  about: 'The jobs of `jobs-from` are not those that sweep-matrix would plan.',
  except: 'queue fields, filled-in defaults, and the fingerprints of jobs with `srt-recipe`',
  *check({ differences }) {
    if (!differences) return
    const { onlyOurs, onlyTheirs, fields } = differences
    const named = fields.map(
      ({ name, ours, theirs }) => `${say`${name}`} (yours ${value(theirs)}, ours ${value(ours)})`,
    )
    const details = named.length > 0 ? ` They differ in ${listed(named, MOST_FIELDS)}.` : ''
    const message = `Your generator and sweep-matrix disagree: ${side(onlyTheirs, 'yours')}; ${side(onlyOurs, 'ours')}.${details}`
    yield report(
      {},
      message,
      say`Your generator's jobs are the ones that run. Keep ${'jobs-from'} while this warning shows.`,
    )
  },
})
