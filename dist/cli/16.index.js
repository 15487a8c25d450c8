export const id = 16;
export const ids = [16];
export const modules = {

/***/ 3016:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   validate: () => (/* binding */ validate)
/* harmony export */ });
/* harmony import */ var node_path_posix__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(3916);
/* harmony import */ var node_path_posix__WEBPACK_IMPORTED_MODULE_0___default = /*#__PURE__*/__webpack_require__.n(node_path_posix__WEBPACK_IMPORTED_MODULE_0__);
/* harmony import */ var _files_entry_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6255);
/* harmony import */ var _files_locations_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5515);
/* harmony import */ var _files_priority_policy_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(9326);
/* harmony import */ var _files_schema_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(1472);
/* harmony import */ var _files_source_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(2298);
/* harmony import */ var _findings_finding_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(4879);
/* harmony import */ var _jobs_catalogue_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(4617);
/* harmony import */ var _jobs_size_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(4935);
/* harmony import */ var _plan_launch_files_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(366);
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_15__ = __webpack_require__(4777);
/* harmony import */ var _yaml_parts_js__WEBPACK_IMPORTED_MODULE_10__ = __webpack_require__(8237);
/* harmony import */ var _config_warnings_js__WEBPACK_IMPORTED_MODULE_11__ = __webpack_require__(9540);
/* harmony import */ var _entry_warnings_js__WEBPACK_IMPORTED_MODULE_12__ = __webpack_require__(3840);
/* harmony import */ var _launch_warnings_js__WEBPACK_IMPORTED_MODULE_13__ = __webpack_require__(2303);
/* harmony import */ var _warnings_js__WEBPACK_IMPORTED_MODULE_14__ = __webpack_require__(167);
// Checks files as they are, with nothing to compare them to.
















function keyFindings(revision, catalogue, keys) {
    const { locations, settings, runners } = catalogue;
    const recipes = keys.flatMap((key) => catalogue.expand(key).recipes);
    (0,_jobs_size_js__WEBPACK_IMPORTED_MODULE_8__/* .checkVolume */ .bB)(recipes, () => 1);
    const hasScripts = (0,_plan_launch_files_js__WEBPACK_IMPORTED_MODULE_9__/* .launchFolders */ .PU)(locations, settings).some((folder) => revision.has(folder));
    return [
        ...keys.flatMap((key) => catalogue.expand(key).findings),
        ...(0,_config_warnings_js__WEBPACK_IMPORTED_MODULE_11__/* .configWarnings */ .O)(recipes, runners),
        ...(hasScripts ? (0,_launch_warnings_js__WEBPACK_IMPORTED_MODULE_13__/* .missingScripts */ .j)((0,_plan_launch_files_js__WEBPACK_IMPORTED_MODULE_9__/* .launchFilesOf */ .kh)(recipes, revision, locations.root, settings)) : []),
    ];
}
/** Old entries name keys that are long gone, and only their links may change, so those are all that is asked of them. */
async function checkChangelog(revision, file, settings) {
    try {
        const source = await (0,_files_source_js__WEBPACK_IMPORTED_MODULE_5__/* .readSource */ .o$)(revision, file);
        const entries = source ? (0,_yaml_parts_js__WEBPACK_IMPORTED_MODULE_10__/* .parts */ .rT)(source, 'entries') : [];
        const findings = entries.flatMap((part) => {
            try {
                const { entry, findings: faults } = (0,_files_entry_js__WEBPACK_IMPORTED_MODULE_1__/* .readEntry */ .h)(part.read(), settings.extraFields);
                return entry ? [...(0,_entry_warnings_js__WEBPACK_IMPORTED_MODULE_12__/* .linkWarnings */ .wJ)(entry)] : faults;
            }
            catch (thrown) {
                return (0,_findings_finding_js__WEBPACK_IMPORTED_MODULE_6__/* .findingsOf */ .WX)(thrown);
            }
        });
        return { entries: entries.length, findings };
    }
    catch (thrown) {
        return { entries: 0, findings: (0,_findings_finding_js__WEBPACK_IMPORTED_MODULE_6__/* .findingsOf */ .WX)(thrown) };
    }
}
/** With no `files`, all of them. A hook passes whatever changed, so each file is checked as what its name says. */
async function validate(revision, settings, files) {
    const found = (0,_files_locations_js__WEBPACK_IMPORTED_MODULE_2__/* .locate */ .x5)(revision, settings);
    if (files.length === 0)
        (0,_files_locations_js__WEBPACK_IMPORTED_MODULE_2__/* .requireMasters */ .HK)(found, settings);
    await Promise.all(files.map((file) => (0,_files_source_js__WEBPACK_IMPORTED_MODULE_5__/* .requireSource */ .nH)(revision, file)));
    const given = (path) => files.find((file) => (0,node_path_posix__WEBPACK_IMPORTED_MODULE_0__.basename)(file) === (0,node_path_posix__WEBPACK_IMPORTED_MODULE_0__.basename)(path));
    const pick = (name) => files.length === 0 ? found[name] : given(found[name]);
    const others = [found.runners, found.changelog, found.priority, settings.file].map((path) => (0,node_path_posix__WEBPACK_IMPORTED_MODULE_0__.basename)(path));
    const masters = files.length === 0 ? found.masters : files.filter((file) => !others.includes((0,node_path_posix__WEBPACK_IMPORTED_MODULE_0__.basename)(file)));
    // A key must be unique across the config folder, so its other files are looked into as well.
    const siblings = masters.some((file) => found.masters.includes(file)) ? found.masters : [];
    const locations = {
        ...found,
        masters: (0,_values_js__WEBPACK_IMPORTED_MODULE_15__/* .distinct */ .dM)([...siblings, ...masters]),
        runners: pick('runners') ?? found.runners,
    };
    const catalogue = await _jobs_catalogue_js__WEBPACK_IMPORTED_MODULE_7__/* .Catalogue */ .Q.open(revision, locations, settings);
    const checked = catalogue.masters.files.filter(({ file }) => masters.includes(file));
    const keys = (0,_values_js__WEBPACK_IMPORTED_MODULE_15__/* .distinct */ .dM)(checked.flatMap((file) => file.parts.map(({ name }) => name)));
    const [changelogFile, priorityFile] = [pick('changelog'), pick('priority')];
    const changelog = changelogFile
        ? await checkChangelog(revision, changelogFile, settings)
        : { entries: 0, findings: [] };
    const policy = priorityFile && revision.has(priorityFile) && (0,_files_priority_policy_js__WEBPACK_IMPORTED_MODULE_3__/* .readPolicy */ .T)(revision, { ...settings, priorityFile });
    const strays = (0,_values_js__WEBPACK_IMPORTED_MODULE_15__/* .distinct */ .dM)([found.configDir, found.root, '.github']).flatMap((folder) => revision.list(folder).map((name) => (folder === '.' ? name : `${folder}/${name}`)));
    const findings = [
        ...(policy ? await policy.then((read) => read?.warnings ?? [], _findings_finding_js__WEBPACK_IMPORTED_MODULE_6__/* .findingsOf */ .WX) : []),
        ...checked.flatMap(({ faults }) => faults),
        ...keyFindings(revision, catalogue, keys),
        ...(pick('runners') ? (0,_files_schema_js__WEBPACK_IMPORTED_MODULE_4__/* .findingsIn */ ._0)(catalogue.runners.faults()) : []),
        ...changelog.findings,
        ...(0,_warnings_js__WEBPACK_IMPORTED_MODULE_14__/* .ignoredFiles */ .e)(files.length === 0 ? strays : files, catalogue),
    ];
    return { keys: keys.length, entries: changelog.entries, findings: (0,_findings_finding_js__WEBPACK_IMPORTED_MODULE_6__/* .settle */ .G9)(findings, settings.rules) };
}


/***/ })

};
