// Collects the licences of the packages in a bundle. ncc has an option for this, but its list misses packages.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { relative } from 'node:path'

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^@/][^/]*/

function licenseText(folder) {
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
  const texts = files.sort().map((file) => readFileSync(`${folder}/${file}`, 'utf8'))
  return [name, license, ...texts].join('\n')
}

/** The name, licence and licence text of each package that one of these files belongs to. */
export function licenseTexts(files) {
  const folders = new Set()
  for (const file of files) {
    const folder = PACKAGE_FOLDER.exec(relative('.', file).replaceAll('\\', '/'))?.[0]
    if (folder && existsSync(`${folder}/package.json`)) folders.add(folder)
  }
  const texts = new Set([...folders].map(licenseText))
  return [...texts].sort().join('\n\n')
}
