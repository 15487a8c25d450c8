// Files that may or may not be YAML.
import fc from 'fast-check'
import { changelog, master } from './configs.mjs'
import { layout, yamlText } from './layouts.mjs'

const TOKENS = [
  '\n',
  '\n',
  '\n',
  '\n ',
  '\n  ',
  '\n    ',
  ' ',
  '\t',
  '\n\t',
  '\n\n',
  '\u00a0',
  '\ufeff',
  '\u2028',
  '\u0085',
  ': ',
  ':',
  '- ',
  '-',
  '? ',
  ',',
  '[',
  ']',
  '{',
  '}',
  '"',
  "'",
  '\\',
  '#',
  ' #',
  '\n#c\n',
  '\n# c\n',
  '|',
  '>',
  '|+',
  '>-',
  '|2',
  '&a ',
  '*a',
  '&b',
  '*b ',
  '<<: ',
  '!',
  '!!str ',
  '!x ',
  '%',
  '@',
  '`',
  '---',
  '...',
  '\n---\n',
  '\n...\n',
  '%YAML 1.1\n',
  '\n<<<<<<< ours\n',
  '\n=======\n',
  '\0',
  '\x02',
  '\x18',
  '\x1f',
  'a',
  'b c',
  '1',
  'no',
  '~',
  'k: v',
  '\nkey:',
  '\nkey: ',
  '\n"k": ',
  "\n'k': ",
  '\n- ',
  '\n-',
  '\n  k: ',
  '\n  - ',
  'k'.repeat(1025),
  '['.repeat(65),
]

const token = fc.constantFrom(...TOKENS)

const onLines = (change) => (text, at, other) => {
  const lines = text.split('\n')
  change(lines, at % lines.length, other)
  return lines.join('\n')
}

const splice = (text, at, length, added) =>
  text.slice(0, at % (text.length + 1)) + added + text.slice((at % (text.length + 1)) + length)

const MUTATIONS = {
  insert: (text, at, added) => splice(text, at, 0, added),
  overwrite: (text, at, added) => splice(text, at, added.length, added),
  erase: (text, at) => splice(text, at, 1, ''),
  truncate: (text, at) => splice(text, at, text.length, ''),
  prefixLine: onLines((lines, at, added) => lines.splice(at, 1, added + lines[at])),
  suffixLine: onLines((lines, at, added) => lines.splice(at, 1, lines[at] + added)),
  replaceValue: onLines((lines, at, added) => lines.splice(at, 1, lines[at].replace(/: .*/, `: ${added}`))),
  dropLine: onLines((lines, at) => lines.splice(at, 1)),
  repeatLine: onLines((lines, at) => lines.splice(at, 0, lines[at])),
  indent: onLines((lines, at) => lines.splice(at, 1, ` ${lines[at]}`)),
  toMargin: onLines((lines, at) => lines.splice(at, 1, lines[at].trimStart())),
}

const mutation = fc.tuple(fc.constantFrom(...Object.keys(MUTATIONS)), fc.noBias(fc.nat(99_999)), token)

const fileOf = (shape, value) =>
  fc.tuple(value, layout).map(([root, style]) => ({ shape, text: yamlText(root, style) }))

export const soundFile = fc.oneof(fileOf('keys', master), fileOf('entries', changelog))

export const damagedFile = fc
  .tuple(soundFile, fc.array(mutation, { minLength: 1, maxLength: 3 }))
  .map(([{ shape, text }, mutations]) => ({
    shape,
    text: mutations.reduce((damaged, [name, ...rest]) => MUTATIONS[name](damaged, ...rest), text),
  }))

const soup = (maxLength) => fc.array(token, { maxLength }).map((tokens) => tokens.join(''))

/** Random tokens between lines that start blocks. Without those lines, few files would be cut into blocks at all. */
export const tokenSoup = fc
  .tuple(fc.constantFrom('keys', 'entries'), soup(1), fc.array(soup(6), { minLength: 1, maxLength: 3 }))
  .map(([shape, start, bodies]) => ({
    shape,
    text: start + bodies.map((body, index) => `${shape === 'keys' ? `k${index}:` : '-'} ${body}`).join('\n'),
  }))
