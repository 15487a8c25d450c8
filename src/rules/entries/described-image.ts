// Catches a changelog entry that announces one image tag while its key runs another.
// Either the sweep measures the wrong image, or the changelog misleads whoever reads the results.

import type { Entry } from '../../changelog/entry.js'
import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Change } from '../../plan/change.js'
import { distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'

/** Captures `vllm/vllm-openai` and `v0.9` in `vllm/vllm-openai:v0.9@sha256:…`. */
const REPOSITORY_AND_TAG = /^([^:@]+):([^@]+)/
/** A tag at the start of a text, without the full stop that may end the sentence. */
const LEADING_TAG = /^[\w.+-]*\w/

/** An image that an entry's keys run, with the first key that has it. */
interface KeyImage {
  key: string
  repository: string
  tag: string
}

function listImages(keys: string[], { catalogue }: Change): KeyImage[] {
  const configs = keys.map((key) => catalogue.expand(key).config).filter((config) => config !== undefined)
  return distinctBy(configs, ({ fields }) => fields.image).map(({ key, fields }) => {
    const [, repository = '', tag = ''] = REPOSITORY_AND_TAG.exec(fields.image.replace('#', '/')) ?? []
    return { key, repository, tag }
  })
}

/** The first line that names the repository, and its last tag: in "from `a:1` to `a:2`" that is the new one. */
function findDescribedTag(repository: string, lines: string[]): { lineIndex: number; tag: string } | undefined {
  const lineIndex = lines.findIndex((line) => line.includes(`${repository}:`))
  const textAfterRepository = lines[lineIndex]?.split(`${repository}:`).at(-1) ?? ''
  const tag = LEADING_TAG.exec(textAfterRepository)?.[0]
  return tag ? { lineIndex, tag } : undefined
}

function keepsItsImage(key: string, { keyChanges }: Change): boolean {
  const keyChange = keyChanges.keys.get(key)
  return keyChange?.before[0]?.fields.image === keyChange?.after[0]?.fields.image
}

/** A long pull request may add an entry for each image that it tries. The last one then says what runs. */
function isNamedInLaterEntry({ key, tag }: KeyImage, entry: Entry, { entrySelections }: Change): boolean {
  const later = entrySelections.slice(entrySelections.findIndex((selection) => selection.entry === entry) + 1)
  return later.some(
    ({ keys, entry }) => keys.includes(key) && entry?.fields.description.some((line) => line.includes(tag)),
  )
}

function* checkEntry(entry: Entry, keys: string[], change: Change): Iterable<Report> {
  // Enroot writes `#` after an image's registry, where Docker writes `/`.
  const lines = entry.fields.description.map((line) => line.replaceAll('#', '/'))
  // Expanding the keys is slow, so it is skipped if nothing in the description looks like `name:tag`.
  if (!lines.some((line) => /\w:\w/.test(line))) return

  const images = listImages(keys, change)
  const mentionedImages = images.filter(({ tag }) => lines.some((line) => line.includes(tag)))
  for (const image of images) {
    if (mentionedImages.includes(image)) continue
    const { key, repository, tag } = image
    const described = findDescribedTag(repository, lines)
    // A shortened tag, such as `v0.9` for `v0.9.1-cu128`, still names the image.
    if (!described || tag.startsWith(described.tag)) continue
    const describesAnotherKey = mentionedImages.some((mentioned) => mentioned.repository === repository)
    if (describesAnotherKey && keepsItsImage(key, change)) continue
    if (isNamedInLaterEntry(image, entry, change)) continue

    const place = { ...entry.content.at('description', described.lineIndex), key }
    const message = say`The description names ${`${repository}:${described.tag}`}, and the key will run the tag ${tag}.`
    yield report(place, message, say`Correct the description, or the key's ${'image'}.`)
  }
}

export const describedImage = warning({
  name: 'described-image',
  about: "A new entry's description names an image of the key's repository, and never the key's tag.",
  except:
    'a key whose tag is in a later entry for it, and a key whose image stays, if the description has the tag of another of its keys',
  *check({ change }) {
    if (!change) return
    for (const { entry, keys } of change.entrySelections) {
      if (entry) yield* checkEntry(entry, keys, change)
    }
  },
})
