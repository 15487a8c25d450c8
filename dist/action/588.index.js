export const id = 588;
export const ids = [588];
export const modules = {

/***/ 6588:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  planGenerated: () => (/* binding */ planGenerated)
});

// EXTERNAL MODULE: ./src/findings/finding.ts
var finding = __webpack_require__(4879);
// EXTERNAL MODULE: ./src/findings/text.ts
var findings_text = __webpack_require__(4087);
// EXTERNAL MODULE: ./src/files/locations.ts
var files_locations = __webpack_require__(5515);
// EXTERNAL MODULE: ./src/files/schema.ts
var schema = __webpack_require__(1472);
// EXTERNAL MODULE: ./src/files/settings.ts
var files_settings = __webpack_require__(5458);
// EXTERNAL MODULE: ./src/files/source.ts
var source = __webpack_require__(2298);
// EXTERNAL MODULE: ./src/values.ts
var values = __webpack_require__(4777);
// EXTERNAL MODULE: ./src/jobs/catalogue.ts + 4 modules
var jobs_catalogue = __webpack_require__(4617);
// EXTERNAL MODULE: ./src/jobs/evals.ts
var evals = __webpack_require__(8755);
// EXTERNAL MODULE: ./src/jobs/expand.ts + 1 modules
var expand = __webpack_require__(7918);
// EXTERNAL MODULE: ./src/jobs/job.ts
var job = __webpack_require__(7879);
// EXTERNAL MODULE: ./src/jobs/patterns.ts
var patterns = __webpack_require__(4093);
// EXTERNAL MODULE: ./src/jobs/recipe.ts
var jobs_recipe = __webpack_require__(5960);
// EXTERNAL MODULE: ./src/jobs/size.ts
var size = __webpack_require__(4935);
;// CONCATENATED MODULE: ./src/jobs/generator.ts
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
        return (0,finding/* faultsOf */.xm)(thrown).length > 0;
    }
    if (!(0,values/* isMap */.jh)(written))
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
        return (0,patterns/* resolveKeys */.L)(options.configKeys, catalogue.masters.keys, 'shell', () => ({}));
    const keys = catalogue.keys.filter((key) => passesFilter(key, catalogue, options));
    if (!options.runnerType)
        return { keys, findings: [] };
    const labels = catalogue.runners.labels();
    const known = labels
        ? Object.keys(labels)
        : catalogue.keys.flatMap((key) => catalogue.expand(key).config?.fields.runner ?? []);
    const unknown = options.runnerType.filter((label) => !known.includes(label));
    const fix = (label) => (0,findings_text/* suggest */.ZA)(label, known) + (0,findings_text/* say */.cv) `Labels stand in ${catalogue.runners.file}.`;
    return {
        keys,
        findings: unknown.map((label) => (0,finding/* finding */.gk)('invalid-input', {}, (0,findings_text/* say */.cv) `${label} is not a runner label.`, fix(label))),
    };
}
function narrowConcs(recipe, options) {
    const { minConc = 0, maxConc = Infinity, stepSize, conc: wanted } = options;
    const { concs } = recipe.row;
    if (recipe.shape === 'single-node' && !Array.isArray(concs) && !wanted) {
        if (concs.end < minConc)
            return [];
        return (0,expand/* concurrencies */.qM)({ start: Math.max(concs.start, minConc), end: Math.min(concs.end, maxConc) }, stepSize);
    }
    const aboveMin = (0,expand/* concurrencies */.qM)(concs, stepSize).filter((conc) => conc >= minConc && (wanted?.includes(conc) ?? true));
    const within = aboveMin.filter((conc) => conc <= maxConc);
    return within.length === 0 && aboveMin.length > 0 && !(0,jobs_recipe/* isAgentic */.EO)(recipe) ? [maxConc] : within;
}
function narrow(recipe, options) {
    const { scenarioType, seqLens, maxTp = Infinity, maxEp = Infinity } = options;
    let { fields } = recipe;
    if (!allows(scenarioType, recipe.row.type) || (!(0,jobs_recipe/* isAgentic */.EO)(recipe) && !allows(seqLens, (0,jobs_recipe/* lengthName */.gY)(fields))))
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
    const nodes = (0,values/* own */.ZV)(catalogue.runners.labels(), runner) ?? [];
    return (0,values/* distinct */.dM)([...(options.configKeys ? [runner] : []), ...nodes]).filter((name) => name.includes(filter));
}
/** One recipe on several nodes. Nodes vary fastest, except for multi-node agentic jobs. */
function jobsOnNodes(copies) {
    const jobs = copies.map(expand/* jobsOf */.aG);
    if (copies[0]?.shape === 'multi-node-agentic')
        return jobs.flat();
    return (jobs[0] ?? []).flatMap((_, index) => jobs.map((onNode) => onNode[index]));
}
async function locateFiles(revision, settings, options) {
    const found = (0,files_locations/* locate */.x5)(revision, settings);
    const masters = options.configFiles ? (0,values/* distinct */.dM)(options.configFiles.map(files_settings/* repositoryPath */.SH)) : found.masters;
    const locations = { ...found, masters, runners: (0,files_settings/* repositoryPath */.SH)(options.runnerConfig ?? found.runners) };
    (0,files_locations/* requireMasters */.HK)(locations, settings);
    if (options.runnerConfig)
        await (0,source/* requireSource */.nH)(revision, locations.runners);
    return locations;
}
async function generate(revision, settings, options) {
    const catalogue = await jobs_catalogue/* Catalogue */.Q.open(revision, await locateFiles(revision, settings, options), settings);
    if (catalogue.fileFaults.length > 0)
        throw new finding/* Refusal */.P_(catalogue.fileFaults);
    const { keys, findings } = selectKeys(catalogue, options);
    const needsLabels = options.runnerNodeFilter || options.runnerType;
    const faults = [
        ...(needsLabels ? (0,schema/* findingsIn */._0)(catalogue.runners.faults()) : []),
        ...findings,
        ...keys.flatMap((key) => catalogue.expand(key).findings),
    ];
    if (faults.length > 0)
        throw new finding/* Refusal */.P_(faults);
    const copies = keys
        .flatMap((key) => catalogue.expand(key).recipes)
        .flatMap((recipe) => narrow(recipe, options))
        .map((recipe) => runnersFor(recipe, catalogue, options).map((runner) => ({ ...recipe, fields: { ...recipe.fields, runner } })));
    (0,size/* checkRecipes */.aZ)(copies.flat());
    const jobs = copies.flatMap(jobsOnNodes);
    if (options.evalsOnly || options.allEvals) {
        return { catalogue, jobs: (0,evals/* evalJobs */.F)(jobs, options.allEvals ?? false), marked: new Map() };
    }
    const markable = options.evals ? jobs.filter((job) => !(0,jobs_recipe/* isAgentic */.EO)(job.recipe)) : [];
    return { catalogue, jobs, marked: (0,evals/* chooseEvals */.L)(markable, false) };
}
/** What the generator commands print. */
function generatedFields({ jobs, marked }, options) {
    return jobs.map((job) => job.eval || !options.evals
        ? jobFields(job)
        : { ...jobFields(job), 'run-eval': marked.has(job), ...marked.get(job)?.eval });
}

// EXTERNAL MODULE: ./node_modules/commander/esm.mjs
var esm = __webpack_require__(8179);
// EXTERNAL MODULE: ./node_modules/string-argv/index.js
var string_argv = __webpack_require__(8579);
// EXTERNAL MODULE: ./src/files/rows.ts
var rows = __webpack_require__(4154);
;// CONCATENATED MODULE: ./src/jobs/generator-options.ts
// The flags of `full-sweep` and `test-config`, for the command line and for the `generate` input.





const atLeast = (least) => (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least)
        return Number(text);
    throw new esm/* InvalidArgumentError */.Di(`Give a whole number of ${least} or more.`);
};
function withSharedFlags(command) {
    return command
        .option('--config-files <files...>', 'master files (default: all of the config folder)')
        .option('--runner-config <file>', 'runners file (default: runners.yaml of the config folder)')
        .addOption(new esm/* Option */.c$('--scenario-type <types...>', 'only these scenarios').choices(rows/* SCENARIO_TYPES */.r))
        .addOption(new esm/* Option */.c$('--seq-lens <lengths...>', 'only these fixed lengths').choices(['1k1k', '8k1k']))
        .option('--runner-node-filter <text>', 'repeat each job on every node of its label whose name has this text')
        .addOption(new esm/* Option */.c$('--no-evals', 'mark no job for evals').conflicts(['evalsOnly', 'allEvals']))
        .option('--evals-only', 'print only eval jobs')
        .option('--all-evals', 'print only eval jobs, one for every job that can have one');
}
/** Adds both commands to a program. */
function addGenerators(program, run) {
    const fullSweep = program
        .command('full-sweep')
        .description('print the jobs of all keys, as JSON')
        .option('--model-prefix <prefixes...>', 'only keys that start with one of these')
        .option('--precision <precisions...>', 'only these precisions')
        .option('--framework <frameworks...>', 'only these frameworks')
        .option('--runner-type <labels...>', 'only these runner labels')
        .option('--single-node', 'only single-node keys')
        .option('--multi-node', 'only multi-node keys')
        .option('--step-size <n>', 'factor between the concurrencies of a range (default: 2)', atLeast(2))
        .option('--min-conc <n>', 'lowest concurrency', atLeast(1))
        .option('--max-conc <n>', 'highest concurrency', atLeast(1))
        .option('--max-tp <n>', 'drop single-node fixed rows with a higher tp', atLeast(1))
        .option('--max-ep <n>', 'lower the ep of single-node fixed rows to this', atLeast(1));
    const testConfig = program
        .command('test-config')
        .description('print the jobs of some keys, as JSON')
        .requiredOption('--config-keys <keys...>', 'keys, or shell-style patterns')
        .option('--conc <n...>', 'only these concurrencies', (text, known = []) => [...known, atLeast(1)(text)]);
    return [fullSweep, testConfig].map((command) => withSharedFlags(command).action(async (options) => {
        const { minConc = 0, maxConc = Infinity } = options;
        if (minConc > maxConc)
            command.error(`error: --min-conc ${minConc} is above --max-conc ${maxConc}`);
        await run(options);
    }));
}
/** Reads a command line as a shell would split it. No shell sees it. */
async function parseGenerator(line) {
    let parsed;
    const silent = { writeOut: () => { }, writeErr: () => { } };
    const program = new esm/* Command */.uB().exitOverride().configureOutput(silent).helpOption(false).helpCommand(false);
    addGenerators(program, (options) => {
        parsed = options;
    });
    try {
        // string-argv keeps the quotes of --flag="value".
        const words = (0,string_argv/* parseArgsStringToArgv */.R)(line.replace(/\\\r?\n/g, ' ').replace(/(--[a-z-]+)=(?=["'])/g, '$1 '));
        await program.parseAsync(words, { from: 'user' });
    }
    catch (thrown) {
        if (!(thrown instanceof esm/* CommanderError */.b7))
            throw thrown;
        const cause = thrown.message.replace(/^error: /, '').replaceAll('\n', ' ');
        const fix = (0,findings_text/* say */.cv) `Give a ${'full-sweep'} or ${'test-config'} command line, such as ${'test-config --config-keys my-key'}.`;
        (0,finding/* refuse */.TR)('invalid-input', {}, (0,findings_text/* say */.cv) `${'generate'} cannot be read: ${cause}.`, fix);
    }
    return parsed;
}

;// CONCATENATED MODULE: ./src/plan/generated-plan.ts







/** A generator command line as a plan. A job marked `run-eval` gives a benchmark job and an eval job. */
async function planGenerated(revision, settings, line, modifiers) {
    const flags = await parseGenerator(line);
    const options = {
        ...flags,
        allEvals: flags.allEvals || modifiers.allEvals,
        evalsOnly: flags.evalsOnly || modifiers.evalsOnly,
    };
    if (!options.evals && (options.allEvals || options.evalsOnly)) {
        (0,finding/* refuse */.TR)('invalid-input', {}, (0,findings_text/* say */.cv) `${'--no-evals'} excludes ${'all-evals'} and ${'evals-only'}.`, 'Remove one of them.');
    }
    const { catalogue, jobs: generated, marked } = await generate(revision, settings, options);
    const benchmarks = generated.filter((job) => !job.eval);
    const evals = generated.flatMap((job) => (job.eval ? job : (marked.get(job) ?? [])));
    const jobs = [...(modifiers.trimConc ? (0,job/* trimConcurrencies */.yq)(benchmarks) : benchmarks), ...evals];
    (0,size/* checkJobs */.$i)(jobs, settings);
    return { plan: { jobs, keys: (0,values/* distinct */.dM)(jobs.map(job/* keyOf */.TN)), selections: [], evalBatches: [], findings: [] }, catalogue };
}


/***/ })

};
