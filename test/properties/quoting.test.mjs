// Any text from a pull request stays text in Markdown.
import fc from 'fast-check'
import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import { expect, test } from 'vitest'
import { code, escapeInvisible } from '../../src/findings/text.ts'
import { foldedSection, markdownTable, quoteAsHtmlCode, quoteForTableCell } from '../../src/render/markdown.ts'
import { renderPlanMarkdown } from '../../src/render/plan/plan-comment.ts'
import { errorsOf, sweepOf } from '../support/in-memory.mjs'
import { CHANGELOG, MASTER } from '../support/sample.mjs'
import { hostileText } from './generators/texts.mjs'
import { holds } from './seeded.mjs'

const OPTIONS = { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] }
const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"' }

// A browser shows U+FFFD for a reference to half a surrogate pair.
const decoded = (html) =>
  html.replace(
    /&(?:#(\d+)|(\w+));/g,
    (_, number, name) => ENTITIES[name] ?? String.fromCodePoint(number).toWellFormed(),
  )

/** The text of each code element, and the HTML around them. Like a comment, the Markdown travels as UTF-8. */
function render(markdown) {
  const html = micromark(Buffer.from(markdown), OPTIONS).replaceAll('</code><wbr><code>', '')
  const spans = []
  const frame = html.replace(/<code>([^<]*)<\/code>/g, (_, inner) => {
    spans.push(decoded(inner))
    return '<code/>'
  })
  return { spans, frame }
}

test.each([
  ['a sentence', (a, b) => `${code(a)} or ${code(b)}.`],
  ['a list', (a, b) => `- ${code(a)}\n  - ${code(b)}`],
  ['a table', (a, b) => markdownTable([quoteForTableCell(a), 'Jobs'], [['1', quoteForTableCell(b)]], '--:')],
  ['a summary', (a, b) => foldedSection(quoteAsHtmlCode(a), code(b))],
])('any text, quoted in %s, renders as that text and inside code', (_, write) => {
  const { frame } = render(write('a', 'b'))
  const law = fc.property(hostileText, hostileText, (a, b) => {
    expect(render(write(a, b))).toEqual({ spans: [escapeInvisible(a), escapeInvisible(b)], frame })
  })
  holds(law, 150)
})

test.each([
  ['a line break and a terminal escape', 'a\n\x1b[0m', 'a\\u000a\\u001b[0m'],
  ['marks that reorder text', '\u202e\u2066\u061c', '\\u202e\\u2066\\u061c'],
  ['characters with no width', '\u00ad\u200b\u3164\ufeff', '\\u00ad\\u200b\\u3164\\ufeff'],
  ['a tag character', 'a\u{e0041}', 'a\\udb40\\udc41'],
  ['halves of surrogate pairs', '\udc00a\ud800', '\\udc00a\\ud800'],
  ['backticks that would need too long a fence', '`'.repeat(17), `${'\\u0060'.repeat(16)}\``],
  ['no letter or emoji', 'é 模型 😀 ⚠️ →', 'é 模型 😀 ⚠️ →'],
])('visible() spells out %s', (_, text, expected) => {
  expect(escapeInvisible(text)).toBe(expected)
})

const PLACES = ['key', 'description', 'image', 'runner', 'backend', 'link', 'path', 'flag', 'field', 'branch']

/** The plan comment of a change with a text in each of PLACES. JSON is YAML, and can spell any text. */
async function commentOn(texts, isFaulty) {
  const { key, description, image, runner, backend, link, path, flag, field, branch } = texts
  const row = { tp: 8, 'conc-list': [4], 'kv-offloading': 'dram', 'kv-offload-backend': { name: backend } }
  const cluster = `cluster:h200-${runner}`
  const config = {
    image: 'old',
    model: 'heron',
    'model-prefix': 'heron',
    precision: 'fp8',
    framework: 'vllm',
    runner: cluster,
    multinode: false,
    scenarios: { 'agentic-coding': [{ 'dram-utilization': 0.5, 'search-space': [row] }] },
  }
  const script = 'benchmarks/single_node/agentic/heron_fp8_h200.sh'
  const hardware = { [cluster]: { 'available-cpu-dram-mib': 1_000_000, 'gpus-per-node': 8 } }
  const base = {
    [MASTER]: JSON.stringify({ [key]: config }),
    'configs/runners.yaml': JSON.stringify({ labels: { [cluster]: ['node'] }, hardware }),
    '.github/CODEOWNERS': '* @example/team\n',
    [script]: 'serve\n',
  }
  const outcome = await sweepOf(base, {
    ...base,
    [MASTER]: JSON.stringify({ [key]: { ...config, image, ...(isFaulty && { [field]: 1 }) } }),
    [CHANGELOG]: JSON.stringify([{ 'config-keys': ['*'], description: [description], 'pr-link': link }]),
    [script]: `serve --note '${flag}'\n`,
    [`tools/${path}`]: '',
  })
  expect(errorsOf(outcome).map(({ rule }) => rule)).toEqual(isFaulty ? ['unknown-field'] : [])
  const payload = { pull_request: { base: { ref: branch }, head: { sha: 'abcdef0' } } }
  return render(
    renderPlanMarkdown(outcome, { limit: 65_536, restIn: 'the summary', event: { name: 'pull_request', payload } }),
  )
}

// What a name, a key, a line or a quoted word of a UTF-8 script cannot hold.
const PASTED = /[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2018-\u201f]/gu
const SPECIAL = { image: PASTED, runner: PASTED, key: /\*/g, description: /\n/g, flag: /['\s\p{Cs}]/gu }

const texts = (text) =>
  fc.record(
    Object.fromEntries(
      // A letter at each end keeps it from being blank or trimmed, and the cut keeps it from being clipped.
      PLACES.map((place) => [place, text.map((one) => `a${one.replace(SPECIAL[place] ?? /^/, '').slice(0, 60)}z`)]),
    ),
  )

test.each([
  ['a plan', false, ['field']],
  ['a refusal', true, ['runner', 'backend', 'image', 'flag']],
])('no text of a change alters the comment on %s, outside code', async (_, isFaulty, absent) => {
  const harmless = await commentOn(Object.fromEntries(PLACES.map((place) => [place, 'a...z'])), isFaulty)
  const law = fc.asyncProperty(texts(hostileText), async (hostile) => {
    const { spans, frame } = await commentOn(hostile, isFaulty)
    expect(frame).toBe(harmless.frame)
    expect(
      PLACES.filter(
        (place) => !absent.includes(place) && !spans.some((span) => span.includes(escapeInvisible(hostile[place]))),
      ),
    ).toEqual([])
  })
  await holds(law, 20)
})
