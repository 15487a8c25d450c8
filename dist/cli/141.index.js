export const id = 141;
export const ids = [141];
export const modules = {

/***/ 1141:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   generate: () => (/* binding */ generate),
/* harmony export */   generatedFields: () => (/* binding */ generatedFields)
/* harmony export */ });
/* harmony import */ var _files_locations_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5515);
/* harmony import */ var _files_schema_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(1472);
/* harmony import */ var _files_settings_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5458);
/* harmony import */ var _files_source_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(2298);
/* harmony import */ var _findings_finding_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(4879);
/* harmony import */ var _findings_text_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(4087);
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_13__ = __webpack_require__(4777);
/* harmony import */ var _catalogue_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(4617);
/* harmony import */ var _evals_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(8755);
/* harmony import */ var _expand_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(7918);
/* harmony import */ var _job_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(7879);
/* harmony import */ var _patterns_js__WEBPACK_IMPORTED_MODULE_10__ = __webpack_require__(4093);
/* harmony import */ var _recipe_js__WEBPACK_IMPORTED_MODULE_11__ = __webpack_require__(5960);
/* harmony import */ var _size_js__WEBPACK_IMPORTED_MODULE_12__ = __webpack_require__(4935);
// `full-sweep` and `test-config`: they narrow the catalogue's recipes, and leave expanding to expand.ts.














const allows = (wanted, value) => !wanted || typeof value !== 'string' || wanted.includes(value);
/** Looks at a key as written, so that a faulty one outside the filter stops nothing. */
function passesFilter(key, catalogue, options) {
    if (options.modelPrefix && !options.modelPrefix.some((prefix) => key.startsWith(prefix)))
        return false;
    let written;
    try {
        written = catalogue.masters.keys.get(key)?.[0].read().value;
    }
    catch (thrown) {
        return (0,_findings_finding_js__WEBPACK_IMPORTED_MODULE_4__/* .faultsOf */ .xm)(thrown).length > 0;
    }
    if (!(0,_values_js__WEBPACK_IMPORTED_MODULE_13__/* .isMap */ .jh)(written))
        return true;
    const { precision, framework, runnerType, singleNode = false, multiNode = false } = options;
    if (!allows(precision, written.precision) ||
        !allows(framework, written.framework) ||
        !allows(runnerType, written.runner)) {
        return false;
    }
    const multinode = catalogue.expand(key).config?.multinode ?? written.multinode;
    return singleNode === multiNode || multinode !== singleNode;
}
function selectKeys(catalogue, options) {
    if (options.configKeys)
        return (0,_patterns_js__WEBPACK_IMPORTED_MODULE_10__/* .resolveKeys */ .L)(options.configKeys, catalogue.masters.keys, 'shell', () => ({}));
    const keys = catalogue.keys.filter((key) => passesFilter(key, catalogue, options));
    if (!options.runnerType)
        return { keys, findings: [] };
    const labels = catalogue.runners.labels();
    const known = labels
        ? Object.keys(labels)
        : catalogue.keys.flatMap((key) => catalogue.expand(key).config?.fields.runner ?? []);
    const unknown = options.runnerType.filter((label) => !known.includes(label));
    const fix = (label) => (0,_findings_text_js__WEBPACK_IMPORTED_MODULE_5__/* .suggest */ .ZA)(label, known) + (0,_findings_text_js__WEBPACK_IMPORTED_MODULE_5__/* .say */ .cv) `Labels stand in ${catalogue.runners.file}.`;
    return {
        keys,
        findings: unknown.map((label) => (0,_findings_finding_js__WEBPACK_IMPORTED_MODULE_4__/* .finding */ .gk)('invalid-input', {}, (0,_findings_text_js__WEBPACK_IMPORTED_MODULE_5__/* .say */ .cv) `${label} is not a runner label.`, fix(label))),
    };
}
function narrowConcs(recipe, options) {
    const { minConc = 0, maxConc = Infinity, stepSize, conc: wanted } = options;
    const { concs } = recipe.row;
    if (recipe.shape === 'single-node' && !Array.isArray(concs) && !wanted) {
        if (concs.end < minConc)
            return [];
        return (0,_expand_js__WEBPACK_IMPORTED_MODULE_8__/* .concurrencies */ .qM)({ start: Math.max(concs.start, minConc), end: Math.min(concs.end, maxConc) }, stepSize);
    }
    const aboveMin = (0,_expand_js__WEBPACK_IMPORTED_MODULE_8__/* .concurrencies */ .qM)(concs, stepSize).filter((conc) => conc >= minConc && (wanted?.includes(conc) ?? true));
    const within = aboveMin.filter((conc) => conc <= maxConc);
    return within.length === 0 && aboveMin.length > 0 && !(0,_recipe_js__WEBPACK_IMPORTED_MODULE_11__/* .isAgentic */ .EO)(recipe) ? [maxConc] : within;
}
function narrow(recipe, options) {
    const { scenarioType, seqLens, maxTp = Infinity, maxEp = Infinity } = options;
    let { fields } = recipe;
    if (!allows(scenarioType, recipe.row.type) || (!(0,_recipe_js__WEBPACK_IMPORTED_MODULE_11__/* .isAgentic */ .EO)(recipe) && !allows(seqLens, (0,_recipe_js__WEBPACK_IMPORTED_MODULE_11__/* .lengthName */ .gY)(fields))))
        return [];
    if (recipe.shape === 'single-node') {
        if ((fields.tp ?? 1) > maxTp)
            return [];
        if ((fields.ep ?? 1) > maxEp)
            fields = { ...fields, ep: maxEp };
    }
    return [{ ...recipe, fields, concs: narrowConcs(recipe, options) }];
}
function runnersFor({ fields: { runner } }, catalogue, options) {
    const filter = options.runnerNodeFilter;
    if (!filter)
        return [runner];
    const nodes = (0,_values_js__WEBPACK_IMPORTED_MODULE_13__/* .own */ .ZV)(catalogue.runners.labels(), runner) ?? [];
    return (0,_values_js__WEBPACK_IMPORTED_MODULE_13__/* .distinct */ .dM)([...(options.configKeys ? [runner] : []), ...nodes]).filter((name) => name.includes(filter));
}
/** One recipe on several nodes. Nodes vary fastest, except for multi-node agentic jobs. */
function jobsOnNodes(copies) {
    const jobs = copies.map(_expand_js__WEBPACK_IMPORTED_MODULE_8__/* .jobsOf */ .aG);
    if (copies[0]?.shape === 'multi-node-agentic')
        return jobs.flat();
    return (jobs[0] ?? []).flatMap((_, index) => jobs.map((onNode) => onNode[index]));
}
async function locateFiles(revision, settings, options) {
    const found = (0,_files_locations_js__WEBPACK_IMPORTED_MODULE_0__/* .locate */ .x5)(revision, settings);
    const masters = options.configFiles ? (0,_values_js__WEBPACK_IMPORTED_MODULE_13__/* .distinct */ .dM)(options.configFiles.map(_files_settings_js__WEBPACK_IMPORTED_MODULE_2__/* .repositoryPath */ .SH)) : found.masters;
    const locations = { ...found, masters, runners: (0,_files_settings_js__WEBPACK_IMPORTED_MODULE_2__/* .repositoryPath */ .SH)(options.runnerConfig ?? found.runners) };
    (0,_files_locations_js__WEBPACK_IMPORTED_MODULE_0__/* .requireMasters */ .HK)(locations, settings);
    if (options.runnerConfig)
        await (0,_files_source_js__WEBPACK_IMPORTED_MODULE_3__/* .requireSource */ .nH)(revision, locations.runners);
    return locations;
}
async function generate(revision, settings, options) {
    const catalogue = await _catalogue_js__WEBPACK_IMPORTED_MODULE_6__/* .Catalogue */ .Q.open(revision, await locateFiles(revision, settings, options), settings);
    if (catalogue.fileFaults.length > 0)
        throw new _findings_finding_js__WEBPACK_IMPORTED_MODULE_4__/* .Refusal */ .P_(catalogue.fileFaults);
    const { keys, findings } = selectKeys(catalogue, options);
    const needsLabels = options.runnerNodeFilter || options.runnerType;
    const faults = [
        ...(needsLabels ? (0,_files_schema_js__WEBPACK_IMPORTED_MODULE_1__/* .findingsIn */ ._0)(catalogue.runners.faults()) : []),
        ...findings,
        ...keys.flatMap((key) => catalogue.expand(key).findings),
    ];
    if (faults.length > 0)
        throw new _findings_finding_js__WEBPACK_IMPORTED_MODULE_4__/* .Refusal */ .P_(faults);
    const copies = keys
        .flatMap((key) => catalogue.expand(key).recipes)
        .flatMap((recipe) => narrow(recipe, options))
        .map((recipe) => runnersFor(recipe, catalogue, options).map((runner) => ({ ...recipe, fields: { ...recipe.fields, runner } })));
    (0,_size_js__WEBPACK_IMPORTED_MODULE_12__/* .checkRecipes */ .aZ)(copies.flat());
    const jobs = copies.flatMap(jobsOnNodes);
    if (options.evalsOnly || options.allEvals) {
        return { catalogue, jobs: (0,_evals_js__WEBPACK_IMPORTED_MODULE_7__/* .evalJobs */ .F)(jobs, options.allEvals ?? false), marked: new Map() };
    }
    const markable = options.evals ? jobs.filter((job) => !(0,_recipe_js__WEBPACK_IMPORTED_MODULE_11__/* .isAgentic */ .EO)(job.recipe)) : [];
    return { catalogue, jobs, marked: (0,_evals_js__WEBPACK_IMPORTED_MODULE_7__/* .chooseEvals */ .L)(markable, false) };
}
/** What the generator commands print. */
function generatedFields({ jobs, marked }, options) {
    return jobs.map((job) => job.eval || !options.evals
        ? (0,_job_js__WEBPACK_IMPORTED_MODULE_9__/* .jobFields */ .Bq)(job)
        : { ...(0,_job_js__WEBPACK_IMPORTED_MODULE_9__/* .jobFields */ .Bq)(job), 'run-eval': marked.has(job), ...marked.get(job)?.eval });
}


/***/ })

};
