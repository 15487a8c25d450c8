// Text that tries to be Markdown, HTML, a mention or a link, or to hide.
import fc from 'fast-check'

const token = fc.oneof(
  fc.constantFrom('`', '``', '```', '\\', '\\\\', '|', '\\|', ' ', '  ', '\n', '\n\n', '\r', '\t', 'a'),
  fc.constantFrom(
    ...[
      '*',
      '**',
      '_',
      '~~',
      '# ',
      '- ',
      '> ',
      '[a](b)',
      '![a](b)',
      '[^1]',
      '$a$',
      ':tada:',
      '&amp;',
      '&#96;',
      '"',
      "'",
    ],
    ...[
      '<',
      '<b>',
      '</code>',
      '</summary>',
      '</details>',
      '<!--',
      '-->',
      '<wbr>',
      '@octocat',
      '#12',
      'www.example.com',
    ],
    ...[
      '\0',
      '\x1b[31m',
      '\u0085',
      '\u00a0',
      '\u2028',
      '\u202e',
      '\u3000',
      '\ufeff',
      '\uffff',
      '\ud800',
      '\udc00',
      '😀',
    ],
    Array.from({ length: 17 }, (_, index) => '`'.repeat(index + 1)).join('.'),
  ),
  fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
)

export const hostileText = fc.array(token, { minLength: 1, maxLength: 6 }).map((tokens) => tokens.join(''))
