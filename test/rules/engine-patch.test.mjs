// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell scripts.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { SCRIPT } from '../support/sample.mjs'

const PACKAGES = '/usr/lib/python3/dist-packages'

async function placesOf(edits, base = {}) {
  const { findings } = await planOf(edits, { base })
  const patches = findings.filter(({ rule }) => rule === 'engine-patch')
  return patches.flatMap((found) => [found, ...(found.related ?? [])]).map(({ file, line }) => `${file}:${line}`)
}

test.each([
  [1, 'git apply fix.diff'],
  [1, 'git -C "$ROOT" \\\n  apply fix.diff'],
  [3, 'cd srt-slurm\ncd /engine\ngit apply fix.diff'],
  [3, 'TRY=(-p1 --dry-run)\nif patch "${TRY[@]}" < fix.diff; then\n  patch -p1 < fix.diff\nfi'],
  [3, 'OPTIONS=()\nif [ "$TRY" ]; then OPTIONS=(--dry-run); fi\npatch "${OPTIONS[@]}" < fix.diff'],
  [1, 'curl -s "$URL" | patch -p1'],
  [2, 'serve\nif ! patch -d "$ROOT" < fix.diff; then exit; fi'],
  [1, 'docker exec box bash -c "cd /engine && git apply fix.diff"'],
  [1, `sed -i 's/a; b/c # d/' ${PACKAGES}/engine/core.py`],
  [1, 'git am fix.patch'],
  [1, 'patch core.py fix.diff'],
  [1, 'timeout 60 /usr/bin/patch -p1 < fix.diff'],
  [1, `sed -e s/a/b/ -i ${PACKAGES}/engine/core.py`],
  [1, `find ${PACKAGES} -name core.py -exec sed -i s/a/b/ {} +`],
  [2, `cd ${PACKAGES}/engine\nsed -i s/a/b/ core.py\ncd -\nsed -i s/a/b/ client.py`],
  [1, `cp core.py ${PACKAGES}/engine/`],
  [1, `echo 'FAST = True' >> /venv/site-packages/engine/core.py`],
  [3, `ROOT=${PACKAGES}\nFILE="\${ROOT}/core.py"\ncat > "$FILE" <<END\nEND`],
  [3, `python3 - <<END\ncore = Path("${PACKAGES}/core.py")\ncore.write_text("")\nEND`],
])('points at line %i of %j', async (line, script) => {
  expect(await placesOf({ [SCRIPT]: `${script}\n` })).toEqual([`${SCRIPT}:${line}`])
})

test.each([
  '# git apply fix.diff',
  'echo "run git apply, then patch -p1"',
  'echo "It failed; patch -p1 by hand"',
  `(cd ${PACKAGES} && ls)\nsed -i s/a/b/ client.py`,
  `cd ${PACKAGES}\ncp core.py /tmp/core.py`,
  'git apply --check fix.diff',
  'local -a try=(\n  --dry-run\n  -p1\n)\npatch "${try[@]}" < fix.diff',
  'git apply patches/srt-slurm-ports.diff',
  'cd "$SRT_REPO_DIR"\ngit apply "$file"',
  'serve --patch-size 16 --dispatch -x',
  'python3 -m venv --system-site-packages /tmp/venv > /tmp/log',
  `export LD_LIBRARY_PATH=${PACKAGES}/lib`,
  `cp ${PACKAGES}/engine/config.json /tmp/out`,
  `sed -n 1p ${PACKAGES}/engine/core.py > /tmp/out`,
])('passes %j', async (script) => {
  expect(await placesOf({ [SCRIPT]: `${script}\n` })).toEqual([])
})

test('only lines that the change adds count, also in a file that it moves', async () => {
  const base = { [SCRIPT]: 'git apply old.diff\n' }
  expect(await placesOf({ [SCRIPT]: '  git apply old.diff\ngit apply new.diff\n' }, base)).toEqual([`${SCRIPT}:2`])
  expect(await placesOf({ [SCRIPT]: null, 'benchmarks/moved.sh': base[SCRIPT] }, base)).toEqual([])
})

test('a waiver counts only for the change that adds it', async () => {
  const patch = { [SCRIPT]: 'git apply fix.diff\n' }
  const waiver = { 'docs/waiver/7.md': 'The image cannot load the model.\n' }
  expect(await placesOf({ ...patch, ...waiver })).toEqual([])
  expect(await placesOf(patch, waiver)).toEqual([`${SCRIPT}:1`])
  expect(await placesOf({ ...patch, 'docs/waiver/7.md': null }, waiver)).toEqual([`${SCRIPT}:1`])
})
