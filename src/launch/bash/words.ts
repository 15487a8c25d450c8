// What the rest of the bash reader asks of a word or a command.
import type { Command, Redirection, Word as WordNode, WordPart } from 'unbash'

/** Files that only people read. */
const LOG = /(?<![a-z])logs?(?:file)?(?![a-z])|^\/dev\//i

/** The parts of a word, with those inside double quotes in their place. */
export function partsOf({ parts = [] }: WordNode): readonly WordPart[] {
  const [first] = parts
  // Nearly every word is like this, and flatMap is slow.
  if (parts.length <= 1) return first?.type === 'DoubleQuoted' ? first.parts : parts
  return parts.flatMap((part): readonly WordPart[] => (part.type === 'DoubleQuoted' ? part.parts : [part]))
}

export const isExpansion = ({ type }: WordPart): boolean =>
  /Expansion|Substitution/.test(type) && type !== 'BraceExpansion'

export function variableOf(part: WordPart): string | undefined {
  if (part.type === 'SimpleExpansion') return part.text.slice(1)
  return part.type === 'ParameterExpansion' ? part.parameter : undefined
}

/** Whether output goes to a file, and not to a log. */
export const savesOutput = (redirects: readonly Redirection[]): boolean =>
  redirects.some(
    (one) =>
      one.type === 'Redirect' &&
      ['>', '>>', '>|'].includes(one.operator) &&
      (one.descriptor?.type !== 'FileDescriptor' || one.descriptor.value === 1) &&
      !LOG.test(one.target?.value ?? ''),
  )

export const isLogger = ({ name, args }: Command): boolean =>
  name?.value === 'tee' && args.some(({ text }) => LOG.test(text))

/** Whether a command only prints for people. One that prints flags or a bare value does so for its caller. */
export function isMessage({ name, args, redirects }: Command): boolean {
  if ((name?.value !== 'echo' && name?.value !== 'printf') || args[0]?.text === '-v' || savesOutput(redirects))
    return false
  const texts = args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text))
  const first = texts.find((text) => !/^(?:-\w+$|%s)/.test(text)) ?? ''
  return !/^(?: ?--[A-Za-z]|\$\(\(|\$\S*$)/.test(first)
}
