// Parses and checks `runners.yaml`. It never refuses an invalid file: the findings are kept with their paths, so that
// a mistake in one cluster's record stops only the jobs that need that record.

import { findingsOrRethrow } from '../findings/finding.js'
import type { Labels, Runners as RunnersFile } from '../generated/runners.js'
import { runnersSchema } from '../generated/validators.js'
import { asList, isMap } from '../values.js'
import { cutIntoBlocks } from '../yaml/blocks.js'
import { parseYamlFile, type YamlContent } from '../yaml/parts.js'
import type { Source } from '../yaml/syntax.js'
import type { FieldPath } from '../yaml/values.js'
import { checkPastedCharacters } from './pasted.js'
import { checkAgainstSchema, type FieldFinding } from './schema.js'

export interface ParsedRunners {
  /** Absent if the file is missing or could not be parsed. Where there are findings, it may not fit its type. */
  value?: Partial<RunnersFile>
  findings: FieldFinding[]
}

const SECTIONS = ['labels', 'hardware', 'clusters']

/** The result for a file that was refused as a whole. Its findings get an empty path. */
export function toUnparsedRunners(thrown: unknown): ParsedRunners {
  return { findings: findingsOrRethrow(thrown).map((finding) => ({ path: [], finding })) }
}

function checkRunnerNames(labels: unknown, labelsPath: FieldPath, content: YamlContent): FieldFinding[] {
  if (!isMap(labels)) return []
  const findings: FieldFinding[] = []
  for (const [label, nodes] of Object.entries(labels)) {
    const path = [...labelsPath, label]
    for (const name of [label, ...asList(nodes)]) {
      const [finding] = checkPastedCharacters(name, "A runner's name", () => content.at(...path))
      if (finding) findings.push({ path, finding })
    }
  }
  return findings
}

export function parseRunners(source: Source): ParsedRunners {
  try {
    const content = parseYamlFile(source)
    const { value, findings: schemaFindings } = checkAgainstSchema(runnersSchema, {
      ...content,
      value: content.value ?? {},
    })
    if (!isMap(value)) return { findings: schemaFindings }
    // In the older form of the file, the labels are at the top level.
    const hasSections = SECTIONS.some((name) => name in value)
    const runners: Partial<RunnersFile> = hasSections ? value : { labels: value as Labels }
    const nameFindings = checkRunnerNames(runners.labels, hasSections ? ['labels'] : [], content)
    return { value: runners, findings: [...schemaFindings, ...nameFindings] }
  } catch (thrown) {
    return toUnparsedRunners(thrown)
  }
}

/** Skips the `labels` section for speed: node names are nine tenths of the file, and hardware facts need none. */
export function parseRunnersWithoutLabels(source: Source): ParsedRunners {
  const section = cutIntoBlocks(source, 'keys')?.find(({ name }) => name === 'labels')
  if (!section) return parseRunners(source)
  // Keep the section's line breaks, so that findings below it have the right lines.
  const lineBreaks = section.text.replace(/[^\n]+/g, '')
  return parseRunners({ ...source, text: source.text.replace(section.text, `labels: {}${lineBreaks}`) })
}
