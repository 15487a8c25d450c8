export const id = 740;
export const ids = [740];
export const modules = {

/***/ 2740:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  addEntry: () => (/* binding */ addEntry)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./src/findings/finding.ts
var finding = __webpack_require__(4879);
// EXTERNAL MODULE: ./src/findings/text.ts
var findings_text = __webpack_require__(4087);
// EXTERNAL MODULE: ./src/values.ts
var values = __webpack_require__(4777);
// EXTERNAL MODULE: ./src/yaml/parts.ts + 76 modules
var parts = __webpack_require__(8237);
// EXTERNAL MODULE: ./src/yaml/scalars.ts
var scalars = __webpack_require__(3922);
// EXTERNAL MODULE: ./src/files/source.ts
var source = __webpack_require__(2298);
;// CONCATENATED MODULE: ./src/files/append-entry.ts
// Adds an entry to a changelog's text, and leaves every old character as it is.






/** PyYAML takes some characters for line breaks, and refuses others, that JSON leaves as they are. */
const quoted = (value) => JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029\ufeff]/g, values/* unicodeEscape */.RT);
const scalar = (text) => /^[A-Za-z][\w./:-]*\w$/.test(text) && (0,scalars/* plainValue */._)(text) === text ? text : quoted(text);
const blockLines = (entry) => [
    '- config-keys:',
    ...entry['config-keys'].map((key) => `    - ${scalar(key)}`),
    '  description:',
    ...entry.description.map((line) => `    - ${quoted(line)}`),
    `  pr-link: ${scalar(entry['pr-link'])}`,
];
/** The ways that the entry could go in: after the last line, before a closing `...`, or inside a closing `]`. */
function* placements(text, entry) {
    const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
    const margin = /^\ufeff?( *)-(?:\s|$)/m.exec(text)?.[1];
    const block = blockLines(entry).map((line) => (margin ?? '') + line + lineEnd);
    for (const offset of [text.length, text.search(/^\.\.\.(?:\s|$)/m)].filter((at) => at >= 0)) {
        const before = text.slice(0, offset);
        const ending = /(?:^\ufeff?|[\r\n])$/.test(before) ? '' : lineEnd;
        const gap = margin === undefined || before.endsWith(lineEnd + lineEnd) ? '' : lineEnd;
        yield before + ending + gap + block.join('') + text.slice(offset);
    }
    const bracket = text.lastIndexOf(']');
    for (const comma of bracket < 0 ? [] : ['', ', '])
        yield text.slice(0, bracket) + comma + quoted(entry) + text.slice(bracket);
}
function appendEntry(file, text, entry) {
    const entriesIn = (written) => (0,parts/* parts */.rT)({ file, text: (0,source/* plainLines */.y1)(written.replace(/^\ufeff/, '')), line: 1 }, 'entries');
    const oldCount = entriesIn(text).length;
    for (const placed of placements(text, entry)) {
        try {
            const entries = entriesIn(placed);
            if (entries.length === oldCount + 1 && (0,values/* canonicalJson */.dj)(entries.at(-1)?.read().value) === (0,values/* canonicalJson */.dj)(entry))
                return placed;
        }
        catch {
            // That is not how this file is laid out.
        }
    }
    (0,finding/* refuse */.TR)('yaml-syntax', { file, line: 1 }, 'No entry can be added to this file as it is laid out.', (0,findings_text/* say */.cv) `Add one by hand for ${entry['config-keys']}.`);
}

// EXTERNAL MODULE: ./src/plan/plan.ts + 3 modules
var plan = __webpack_require__(2807);
// EXTERNAL MODULE: ./src/plan/selection.ts
var selection = __webpack_require__(3189);
// EXTERNAL MODULE: ./src/review/entry-warnings.ts
var entry_warnings = __webpack_require__(3840);
// EXTERNAL MODULE: ./src/cli/print.ts + 2 modules
var print = __webpack_require__(9038);
;// CONCATENATED MODULE: ./src/cli/changelog-add.ts










async function addEntry(workspace, flags) {
    const { comparison } = await workspace.compare(flags.baseRef, undefined);
    const settings = await workspace.settings(comparison.head, flags);
    const change = await (0,plan/* readChange */.pm)(comparison, settings);
    const errors = (0,finding/* settle */.G9)(change.findings, settings.rules).filter(finding/* isError */.bJ);
    if (errors.length > 0)
        throw new finding/* Refusal */.P_(errors);
    const unnamed = (0,plan/* select */.Lt)(change, selection/* SELECTORS */.ZM).flatMap(({ entry, keys }) => (entry ? [] : keys));
    const keys = (0,values/* distinct */.dM)([...unnamed, ...(0,entry_warnings/* pointsWithoutEntry */._z)(change).keys()]);
    if (keys.length === 0)
        return (0,print/* note */.N4)('Nothing was added: no key has new points or a changed launch file, and lacks an entry.');
    const file = change.catalogue.locations.changelog;
    const path = (0,external_node_path_.resolve)(workspace.root, file);
    const entry = { 'config-keys': keys, description: flags.description, 'pr-link': flags.prLink };
    (0,external_node_fs_.writeFileSync)(path, appendEntry(file, (0,external_node_fs_.existsSync)(path) ? (0,external_node_fs_.readFileSync)(path, 'utf8') : '', entry));
    (0,print/* print */.yy)([
        `${(0,findings_text/* say */.cv) `Added an entry to ${file}`} for ${(0,findings_text/* count */.U9)(keys.length, 'key')}:`,
        ...keys.map((key) => `  - ${(0,findings_text/* visible */.RK)(key)}`),
    ].join('\n'));
}


/***/ })

};
