"use strict";
exports.id = 363;
exports.ids = [363];
exports.modules = {

/***/ 8363:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  reviewLastPush: () => (/* binding */ reviewLastPush)
});

// EXTERNAL MODULE: ./.build/keys/patterns.js
var keys_patterns = __webpack_require__(4040);
// EXTERNAL MODULE: ./.build/keys/points.js
var points = __webpack_require__(9516);
// EXTERNAL MODULE: ./.build/plan/plan.js
var plan = __webpack_require__(7477);
// EXTERNAL MODULE: ./.build/values.js
var values = __webpack_require__(6214);
;// CONCATENATED MODULE: ./.build/review/base-changes.js

function omitBaseChanges(changes, baseChanges) {
    const identifyEdit = ({ name, before, after }) => JSON.stringify([name, before, after]);
    const identifyOldValue = (change) => (0,values/* canonicalJson */.dj)({ ...change, after: null });
    const baseEdits = new Set(baseChanges.map(identifyEdit));
    const baseChangesByOldValue = new Map(baseChanges.map((change) => [identifyOldValue(change), change]));
    return changes
        .filter((change) => !baseEdits.has(identifyEdit(change)))
        .map((change) => {
        const byBase = baseChangesByOldValue.get(identifyOldValue(change));
        return byBase ? { ...change, before: byBase.after } : change;
    });
}
function countLineChanges(before, after) {
    const counts = new Map();
    for (const line of before.split('\n'))
        counts.set(line, (counts.get(line) ?? 0) - 1);
    for (const line of after.split('\n'))
        counts.set(line, (counts.get(line) ?? 0) + 1);
    return counts;
}
function areAllLinesFromBase(atHeads, atBases) {
    const byBase = countLineChanges(...atBases);
    return [...countLineChanges(...atHeads)].every(([line, change]) => {
        const baseChange = byBase.get(line) ?? 0;
        return change >= Math.min(0, baseChange) && change <= Math.max(0, baseChange);
    });
}

// EXTERNAL MODULE: ./.build/review/field-changes.js
var field_changes = __webpack_require__(3939);
// EXTERNAL MODULE: ./.build/review/point-changes.js
var point_changes = __webpack_require__(7321);
// EXTERNAL MODULE: ./.build/project/source.js
var source = __webpack_require__(3123);
// EXTERNAL MODULE: ./.build/review/launch-changes.js
var launch_changes = __webpack_require__(52);
// EXTERNAL MODULE: ./.build/review/shared-scripts.js
var shared_scripts = __webpack_require__(2887);
;// CONCATENATED MODULE: ./.build/review/pushed-files.js





const getBlobId = ({ revision, path }) => revision.fileAt(path ?? '')?.id;
const areEqual = (a, b) => getBlobId(a) === getBlobId(b);
async function readVersion({ revision, path }) {
    return (path && (await (0,source/* readTextLeniently */.AY)(revision, path))) ?? '';
}
async function comparePushedFile({ old, now }, previous, current) {
    const oldBase = { revision: previous.comparison.base, path: old.basePath };
    const oldHead = { revision: previous.comparison.head, path: old.path };
    const newBase = { revision: current.comparison.base, path: now.basePath };
    const newHead = { revision: current.comparison.head, path: now.path };
    const compare = (from, to) => (0,launch_changes/* compareLaunchFile */.v)({ ...now, basePath: from.path, path: to.path }, { base: from.revision, head: to.revision });
    if (areEqual(oldBase, oldHead))
        return areEqual(newBase, newHead) ? undefined : compare(newBase, newHead);
    if (areEqual(oldHead, newHead))
        return undefined;
    if (areEqual(oldBase, newBase))
        return compare(oldHead, newHead);
    const [byBoth, byBase, headTexts, baseTexts] = await Promise.all([
        compare(oldHead, newHead),
        compare(oldBase, newBase),
        Promise.all([readVersion(oldHead), readVersion(newHead)]),
        Promise.all([readVersion(oldBase), readVersion(newBase)]),
    ]);
    if (areAllLinesFromBase(headTexts, baseTexts))
        return undefined;
    return {
        ...byBoth,
        changes: byBoth.changes && omitBaseChanges(byBoth.changes, byBase.changes ?? []),
        reads: byBoth.reads?.filter(({ name }) => !byBase.reads?.some((read) => read.name === name)),
    };
}
function listKeyFiles(previous, current) {
    const editedFiles = [...current.candidateLaunchFiles, ...previous.candidateLaunchFiles].filter((file) => file.affectsKey);
    const findEarlierVersion = (now) => previous.launchFiles
        .forRecipes(now.recipes)
        .find(({ candidatePaths }) => candidatePaths.some((path) => now.candidatePaths.includes(path)));
    return (0,values/* distinct */.dM)(editedFiles.map(({ key }) => key))
        .flatMap(current.launchFiles.forKey)
        .map((now) => ({ now, old: findEarlierVersion(now) ?? { ...now, path: undefined, basePath: undefined } }));
}
function listSharedFiles(previous, current) {
    return (0,values/* distinct */.dM)([...(0,shared_scripts/* listChangedSharedPaths */.WT)(current), ...(0,shared_scripts/* listChangedSharedPaths */.WT)(previous)]).map((path) => ({
        old: (0,shared_scripts/* toComparedFile */.ht)(path, previous.comparison),
        now: (0,shared_scripts/* toComparedFile */.ht)(path, current.comparison),
    }));
}
async function listPushedFiles(previous, current) {
    const keyFiles = listKeyFiles(previous, current);
    const keyPaths = new Set(keyFiles.map(({ now }) => now.path));
    const sharedFiles = listSharedFiles(previous, current).filter(({ now }) => !now.path || !keyPaths.has(now.path));
    const changes = await Promise.all([...keyFiles, ...sharedFiles].map(async (file) => {
        const change = await comparePushedFile(file, previous, current);
        const isUnaffected = !file.now.isScript && change?.changes?.length === 0;
        return isUnaffected ? undefined : change;
    }));
    return (0,values/* distinctBy */.ey)(changes.filter((change) => change !== undefined), (change) => JSON.stringify(change));
}

;// CONCATENATED MODULE: ./.build/review/last-push.js








const DESCRIPTIVE_ENTRY_FIELDS = ['config-keys', 'description', 'pr-link'];
function readPushState(change, select) {
    const optionsByKey = new Map();
    for (const { keys, entry } of (0,plan/* selectKeys */.pi)(change, select)) {
        const options = Object.entries(entry?.fields ?? {}).filter(([name, value]) => value !== false && !DESCRIPTIVE_ENTRY_FIELDS.includes(name));
        for (const key of keys)
            optionsByKey.set(key, { ...optionsByKey.get(key), ...Object.fromEntries(options) });
    }
    return { change, optionsByKey };
}
function hasErrors(key, { keyChanges }) {
    const diff = keyChanges.keys.get(key);
    return diff !== undefined && !(0,point_changes/* hasComparablePoints */.WE)(diff);
}
function compareRecipes(before, after) {
    return {
        fields: (0,field_changes/* listFieldChanges */.U)(before, after),
        points: (0,point_changes/* countPointChanges */.x1)({ lost: (0,points/* subtractPoints */.k)(before, after), gained: (0,points/* subtractPoints */.k)(after, before) }),
    };
}
function compareDefinitions(key, previous, current) {
    const newBase = current.keyChanges.recipesAtBase(key);
    const after = current.catalogue.expand(key).recipes;
    const earlierEdit = previous.keyChanges.keys.get(key);
    const before = earlierEdit?.after ?? newBase;
    const byBase = compareRecipes(earlierEdit?.before ?? newBase, newBase);
    const byBoth = compareRecipes(before, after);
    let status;
    if (before.length === 0 && after.length > 0)
        status = 'added';
    if (before.length > 0 && after.length === 0)
        status = 'removed';
    return {
        status,
        fields: omitBaseChanges(byBoth.fields, byBase.fields),
        points: {
            added: Math.max(0, byBoth.points.added - byBase.points.added),
            dropped: Math.max(0, byBoth.points.dropped - byBase.points.dropped),
        },
    };
}
function wouldHaveSelected(key, { entries, catalogue }) {
    const patterns = entries.flatMap(({ fields }) => fields['config-keys']);
    return !catalogue.masters.keys.has(key) && patterns.some((pattern) => (0,keys_patterns/* compileWildcardPattern */.ky)(pattern)(key));
}
function cameOrWentWithBase(key, previous, current) {
    return previous.baseCatalogue.masters.keys.has(key) !== current.baseCatalogue.masters.keys.has(key);
}
function reviewPushedKey(key, previous, current) {
    if (hasErrors(key, current.change))
        return undefined;
    const config = current.change.catalogue.expand(key).config?.fields;
    if (hasErrors(key, previous.change)) {
        return { key, config, status: config ? 'fixed' : 'removed', fields: [], points: { added: 0, dropped: 0 } };
    }
    const pushed = { key, config, ...compareDefinitions(key, previous.change, current.change) };
    const oldOptions = previous.optionsByKey.get(key);
    const newOptions = current.optionsByKey.get(key);
    if (oldOptions && newOptions)
        pushed.fields.push(...(0,field_changes/* compareFields */.z)(oldOptions, newOptions, []));
    else if (newOptions && !wouldHaveSelected(key, previous.change))
        pushed.status ??= 'selected';
    else if (oldOptions && !cameOrWentWithBase(key, previous.change, current.change))
        pushed.status ??= 'unselected';
    const { status, fields, points } = pushed;
    return status || fields.length > 0 || points.added > 0 || points.dropped > 0 ? pushed : undefined;
}
function canCompare(previous, current) {
    const hasBrokenMaster = previous.catalogue.fileErrors.length > 0 || current.catalogue.fileErrors.length > 0;
    return !hasBrokenMaster && previous.catalogue.locations.root === current.catalogue.locations.root;
}
async function reviewLastPush(previous, current, { previousSha, select }) {
    if (!canCompare(previous, current))
        return undefined;
    const previousState = readPushState(previous, select);
    const currentState = readPushState(current, select);
    const listKeys = ({ change, optionsByKey }) => [
        ...change.keyChanges.keys.keys(),
        ...optionsByKey.keys(),
    ];
    const keys = (0,values/* distinct */.dM)([...listKeys(currentState), ...listKeys(previousState)])
        .map((key) => reviewPushedKey(key, previousState, currentState))
        .filter((key) => key !== undefined);
    return { previousSha, keys, files: await listPushedFiles(previous, current) };
}


/***/ })

};
;