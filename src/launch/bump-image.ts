// Works out the edits that give some keys another image: each key's `image`, and the old image in its recipe files.

import { basename } from 'node:path/posix'
import { isAlias, isMap, isScalar, type ParsedNode, type Scalar, visit } from 'yaml'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Catalogue } from '../keys/catalogue.js'
import { isSameImage, normalizeImage, writeImageLike } from '../keys/image.js'
import { createSource } from '../project/source.js'
import { canonicalJson, distinct, type Fields, groupBy, memoize } from '../values.js'
import { applyEdits, replaceScalar, type TextEdit } from '../yaml/edit.js'
import { splitIntoParts } from '../yaml/parts.js'
import { parseTree } from '../yaml/syntax.js'
import { findLaunchFiles } from './launch-files.js'

/** One key's move from one image to another. */
export interface Bump {
  key: string
  /** The key's master file. */
  file: string
  from: string
  to: string
}

/** Reads a file's exact text, with its line ends and byte order mark. */
type ReadFile = (path: string) => Promise<string>

/** A key that has enroot's `#` keeps it, since its launcher hands the name to enroot as it is. */
export const chooseImageForm = (image: string, oldImage: string): string =>
  oldImage.includes('#') ? writeImageLike(image, oldImage) : image

function findValue(map: unknown, name: string): ParsedNode | undefined {
  if (!isMap(map)) return undefined
  return map.items.find(({ key }) => String(key) === name)?.value as ParsedNode | undefined
}

/** With anchors, one line can serve several keys. Refuses an edit that changes more or less than it should. */
function requireOnlyBumps(file: string, oldText: string, newText: string, bumps: Bump[]): void {
  const newParts = splitIntoParts(createSource(file, newText), 'keys')
  for (const [index, part] of splitIntoParts(createSource(file, oldText), 'keys').entries()) {
    const bump = bumps.find(({ key }) => key === part.name)
    const newPart = newParts[index]
    if (!bump && part.text !== undefined && part.text === newPart?.text) continue
    const { value } = part.read()
    const expected = bump ? { ...(value as Fields), image: bump.to } : value
    if (canonicalJson(newPart?.read().value) === canonicalJson(expected)) continue
    const message = 'A YAML anchor ties this key to another, so the image cannot change for the named keys alone.'
    const fix = say`Name both keys, or give this one an ${'image'} line of its own. Nothing was written.`
    refuse('invalid-input', { file, line: part.line, key: part.name }, message, fix)
  }
}

function bumpMasterFile(file: string, fileText: string, bumps: Bump[]): string {
  const source = createSource(file, fileText)
  const { root } = parseTree(source)
  const images = bumps.map(({ key, to }) => ({ node: findValue(findValue(root, key), 'image'), to }))
  const editedAnchors = new Set(images.map(({ node }) => isScalar(node) && node.anchor))
  const edits = images.flatMap(({ node, to }): TextEdit[] => {
    if (isScalar(node)) return [replaceScalar(source.text, node, to)]
    if (isAlias(node) && !editedAnchors.has(node.source)) {
      return [{ start: node.range[0], end: node.range[1], text: to }]
    }
    // The key takes its image from another, which must be among the bumps.
    return []
  })
  const newText = applyEdits(fileText, edits)
  requireOnlyBumps(file, fileText, newText, bumps)
  return newText
}

/** The value that takes the place of one in a recipe file, if that is an old image. */
function bumpValue(value: string, bumps: Bump[]): string | undefined {
  // A name with no repository or tag could be anything, such as an alias that the launcher resolves.
  if (!/[/:]/.test(value)) return undefined
  // Some launchers look a recipe file's container up by the exact text of the key's image, so equal texts stay equal.
  const exact = bumps.find(({ from }) => from === value)
  if (exact) return exact.to
  const same = bumps.find(({ from }) => isSameImage(from, value))
  return same && writeImageLike(same.to, value)
}

function bumpRecipeFile(file: string, fileText: string, bumps: Bump[]): string {
  const source = createSource(file, fileText)
  const edits: TextEdit[] = []
  visit(parseTree(source).root, {
    Scalar(role, scalar: Scalar) {
      const image = role === 'key' ? undefined : bumpValue(String(scalar.value).trim(), bumps)
      if (image) edits.push(replaceScalar(source.text, scalar, image))
    },
  })
  return applyEdits(fileText, edits)
}

function listRecipeFiles(key: string, catalogue: Catalogue): string[] {
  const files = findLaunchFiles(catalogue.expand(key).recipes, catalogue)
  return distinct(
    files.flatMap(({ path, isScript }) => (path && !isScript ? [catalogue.revision.resolveLink(path)] : [])),
  )
}

/** A key with errors has no known launch files, so it counts as a user of each file whose name it holds. */
function createFileUseTest(catalogue: Catalogue): (key: string, path: string) => boolean {
  const getRecipeFiles = memoize((key: string) => listRecipeFiles(key, catalogue))
  return (key, path) => {
    if (catalogue.expand(key).config) return getRecipeFiles(key).includes(path)
    return catalogue.masters.keys.get(key)?.some(({ text }) => text?.includes(basename(path))) ?? false
  }
}

/** Refuses if an edited recipe file also serves a key that keeps another image. */
function requireNoOtherUsers(paths: string[], bumps: Bump[], catalogue: Catalogue): void {
  const bumpedKeys = new Set(bumps.map(({ key }) => key))
  const newImages = bumps.map(({ to }) => normalizeImage(to))
  const keepsAnotherImage = (key: string): boolean =>
    !bumpedKeys.has(key) && !newImages.includes(normalizeImage(catalogue.expand(key).config?.fields.image ?? ''))
  const mayUseFile = createFileUseTest(catalogue)
  for (const path of paths) {
    const others = catalogue.keys.filter((key) => keepsAnotherImage(key) && mayUseFile(key, path))
    if (others.length === 0) continue
    const message = say`This recipe file also serves ${others}, whose image would stay.`
    const fix = 'Name all of its keys, or give those that you bump a copy of the file. Nothing was written.'
    refuse('invalid-input', { file: path, line: 1 }, message, fix)
  }
}

/** The new text of each file that changes, by path. */
export async function bumpImages(
  bumps: Bump[],
  catalogue: Catalogue,
  readFile: ReadFile,
): Promise<Map<string, string>> {
  const texts = new Map<string, string>()
  const uses = bumps.flatMap((bump) => listRecipeFiles(bump.key, catalogue).map((path) => ({ path, bump })))
  for (const [path, usesOfFile] of groupBy(uses, (use) => use.path)) {
    const oldText = await readFile(path)
    const newText = bumpRecipeFile(
      path,
      oldText,
      usesOfFile.map(({ bump }) => bump),
    )
    if (newText !== oldText) texts.set(path, newText)
  }
  requireNoOtherUsers([...texts.keys()], bumps, catalogue)
  for (const [file, bumpsInFile] of groupBy(bumps, (bump) => bump.file)) {
    texts.set(file, bumpMasterFile(file, await readFile(file), bumpsInFile))
  }
  return texts
}
