"use strict";
exports.id = 57;
exports.ids = [57];
exports.modules = {

/***/ 57:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  parseScript: () => (/* binding */ parseScript)
});

// EXTERNAL MODULE: ./node_modules/unbash/dist/parser.js + 16 modules
var parser = __webpack_require__(989);
// EXTERNAL MODULE: ./src/values.ts
var values = __webpack_require__(777);
;// CONCATENATED MODULE: ./src/launch/bash/words.ts
/** Files that only people read. */
const LOG = /(?<![a-z])logs?(?:file)?(?![a-z])|^\/dev\//i;
/** The parts of a word, with those inside double quotes in their place. */
const partsOf = (word) => word.parts?.flatMap((part) => (part.type === 'DoubleQuoted' ? part.parts : [part])) ?? [];
const isExpansion = ({ type }) => /Expansion|Substitution/.test(type) && type !== 'BraceExpansion';
function variableOf(part) {
    if (part.type === 'SimpleExpansion')
        return part.text.slice(1);
    return part.type === 'ParameterExpansion' ? part.parameter : undefined;
}
/** Whether output goes to a file, and not to a log. */
const savesOutput = (redirects) => redirects.some((one) => one.type === 'Redirect' &&
    ['>', '>>', '>|'].includes(one.operator) &&
    (one.descriptor?.type !== 'FileDescriptor' || one.descriptor.value === 1) &&
    !LOG.test(one.target?.value ?? ''));
const isLogger = ({ name, args }) => name?.value === 'tee' && args.some(({ text }) => LOG.test(text));
/** Whether a command only prints for people. One that prints flags or a bare value does so for its caller. */
function isMessage({ name, args, redirects }) {
    if ((name?.value !== 'echo' && name?.value !== 'printf') || args[0]?.text === '-v' || savesOutput(redirects))
        return false;
    const texts = args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text));
    const first = texts.find((text) => !/^(?:-\w+$|%s)/.test(text)) ?? '';
    return !/^(?: ?--[A-Za-z]|\$\(\(|\$\S*$)/.test(first);
}

;// CONCATENATED MODULE: ./src/launch/bash/settings.ts
// The flags and variables that a script sets, also inside arrays, quotations and here-documents.



const FLAG = /^(--[A-Za-z][\w.-]*)(?:=(.*))?$/s;
const ASSIGNMENT = /^([A-Za-z_]\w*)\+?=(.*)$|^\$\{([A-Za-z_]\w*):?=(.*)\}$/s;
const HOLDS_FLAGS = /(?:^|[\s"'+(]|:-)--[A-Za-z]/;
const MOST_QUOTINGS = 4;
/** A substitution that spans lines may have comments in it. */
const withoutComments = (word) => partsOf(word).some(({ type }) => type === 'CommandExpansion')
    ? word.value.replace(/\s#[^\n]*(?=\n)/g, '')
    : word.value;
class SettingsReader {
    source;
    depth;
    settings = [];
    constructor(source, depth) {
        this.source = source;
        this.depth = depth;
    }
    inside(text) {
        return this.depth < MOST_QUOTINGS ? settingsOf((0,parser/* parse */.qg)(text), text, this.depth + 1) : [];
    }
    /** The settings in a word that is a quotation or substitution with flags in it. */
    inWord(word) {
        if (!HOLDS_FLAGS.test(word.value))
            return [];
        const [part, ...others] = partsOf(word);
        if (others.length === 0 && part?.type === 'ParameterExpansion' && part.operation?.type === 'Default')
            return this.inside(part.operation.operand.text);
        if (others.length === 0 && part?.type === 'CommandExpansion' && part.script)
            return settingsOf(part.script, part.script.source ?? this.source, this.depth + 1);
        return this.inside(word.value.replace(/\\?\n/g, ' \\\n'));
    }
    /** The words after a flag that are its value. `$EXTRA_ARGS` on a line of its own is not, nor is `${A:+--flag}`. */
    valueAfter(words, flag) {
        const textAt = (index) => {
            const word = words[index];
            return word?.type === 'Word' ? word.value : word?.text;
        };
        const first = textAt(flag + 1);
        if (first === undefined || /^-\D|\[[@*]\]/.test(first))
            return [];
        const startsLine = this.source.slice(words[flag]?.end, words[flag + 1]?.pos).includes('\n');
        if (first.startsWith('$') && (startsLine || HOLDS_FLAGS.test(first)))
            return [];
        const values = [first];
        for (let next = textAt(flag + 2); next && /^[\d.]+$/.test(next); next = textAt(flag + 1 + values.length))
            values.push(next);
        return values;
    }
    variable(name, value, inner, isExported) {
        if (inner.length > 0)
            this.settings.push([name]);
        else if (isExported || name === name.toUpperCase())
            this.settings.push([name, value]);
        for (const setting of inner)
            this.settings.push(setting);
    }
    assignment({ name, value }, isExported) {
        if (value.type === 'Word') {
            this.variable(name, withoutComments(value), this.inWord(value), isExported);
            return;
        }
        const inner = new SettingsReader(this.source, this.depth);
        inner.words(value.elements);
        this.variable(name, `(${value.elements.map((word) => word.value).join(' ')})`, inner.settings, isExported);
    }
    words(words) {
        const verb = words[0]?.text;
        for (let index = 0, word = words[0]; word; word = words[++index]) {
            if (word.type === 'Assignment') {
                this.assignment(word, verb === 'export');
                continue;
            }
            const [, flag, attached] = FLAG.exec(word.value) ?? [];
            const [, ...assigned] = ASSIGNMENT.exec(word.value) ?? [];
            const [name, value = ''] = assigned.filter((text) => text !== undefined);
            if (flag) {
                const values = attached === undefined ? this.valueAfter(words, index) : [];
                index += values.length;
                this.settings.push([flag, attached ?? values.join(' ')]);
            }
            else if (name)
                this.variable(name, value, HOLDS_FLAGS.test(value) ? this.inside(value) : [], verb === 'export');
            else if (verb === 'unset' && index > 0 && !word.value.startsWith('-'))
                this.settings.push([`unset ${word.value}`, '']);
            else
                for (const setting of this.inWord(word))
                    this.settings.push(setting);
        }
    }
    visit = (node) => {
        if (node.type === 'HereDoc') {
            // Line by line, since prose there would unbalance the quotes.
            for (const line of node.body.text.replaceAll('\\\\\n', '\\\n').split(/(?<!\\)\n/))
                if (/--|=|unset/.test(line))
                    for (const setting of this.inside(line))
                        this.settings.push(setting);
        }
        else if (node.type === 'Command') {
            const assignments = node.prefix.filter((item) => item.type === 'Assignment');
            this.words(assignments);
            if (!isMessage(node))
                this.words([...(0,values/* asList */.DD)(node.name), ...node.args]);
            node.redirects.forEach(this.visit);
        }
        else if (node.type !== 'Word')
            (0,parser/* forEachChild */.dK)(node, this.visit);
    };
}
function settingsOf(root, source, depth = 0) {
    const reader = new SettingsReader(source, depth);
    reader.visit(root);
    return reader.settings;
}

;// CONCATENATED MODULE: ./src/launch/bash/read.ts
// One walk over a script's syntax tree, which gathers its facts.




const NAME = /^[A-Za-z_]\w*$/;
const BRANCHES = ['If', 'Case', 'AndOr', 'For', 'ArithmeticFor', 'While', 'Select', 'Function'];
const SETTERS = ['read', 'mapfile', 'readarray', 'getopts', 'local', 'declare', 'typeset', 'readonly', 'unset'];
const SET_TESTS = ['-n', '-z', '-v'];
const FOREIGN_READ = /(?:printenv |(?:environ|getenv)[\w.]{0,4}[[(]["']?)(\w+)/g;
const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/m;
class FactReader {
    source;
    facts = {
        errors: [],
        commands: [],
        assignments: [],
        reads: [],
        otherReads: new Set(),
        sets: new Set(),
        guarded: new Set(),
        lostBackslashes: [],
    };
    tokens = [];
    lineStarts;
    constructor(source) {
        this.source = source;
        this.lineStarts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)];
    }
    lineAt(offset) {
        let [low, high] = [0, this.lineStarts.length];
        while (high - low > 1) {
            const middle = (low + high) >> 1;
            if ((this.lineStarts[middle] ?? 0) <= offset)
                low = middle;
            else
                high = middle;
        }
        return low + 1;
    }
    word(node, around) {
        const parts = partsOf(node);
        const [only] = parts;
        const isWhole = parts.length === 1 && only && (only.type !== 'ParameterExpansion' || (!only.operation && !only.prefix));
        const pieces = () => parts.map((part) => (isExpansion(part) ? undefined : 'value' in part ? part.value : part.text));
        return {
            text: node.value,
            line: around.line ?? this.lineAt(node.pos),
            pieces: parts.some(isExpansion) ? pieces() : [node.value],
            variable: isWhole ? variableOf(only) : undefined,
        };
    }
    guard(word) {
        for (const part of word ? partsOf(word) : [])
            this.facts.guarded.add(variableOf(part) ?? '');
        this.facts.guarded.add(word?.value ?? '');
    }
    command(node, around) {
        const nodes = [...(0,values/* asList */.DD)(node.name), ...node.args.filter((arg) => arg.type === 'Word')];
        const verb = node.name?.value ?? '';
        if (node.name)
            this.facts.commands.push(nodes.map((word) => this.word(word, around)));
        for (const [index, { value }] of nodes.entries()) {
            const before = nodes[index - 1]?.value;
            if (SETTERS.includes(verb) || (verb === 'printf' && before === '-v'))
                this.facts.sets.add(value);
            if ((verb === '[' || verb === 'test') && SET_TESTS.includes(value))
                this.guard(nodes[index + 1]);
            if (verb === 'let')
                for (const name of value.match(/\w+/g) ?? [])
                    this.facts.otherReads.add(name);
            if (verb === 'printenv')
                this.facts.otherReads.add(value);
            // As `env` and `eval` take it, or a command that is run elsewhere.
            if (!around.inMessage)
                for (const [, name = ''] of value.matchAll(/\b(\w{1,100})\+?=/g))
                    this.facts.sets.add(name);
        }
    }
    /** `\ ` is a word to bash, so the line ends the command. */
    backslashes({ text, pos, type }, around) {
        if (around.line || (type === 'Word' && /["'$`]/.test(text)))
            return;
        for (const { index, 0: escaped } of text.matchAll(/\\./gs)) {
            const rest = this.source.slice(pos + index, pos + index + 400);
            if (escaped !== '\\\\' && /^\\(?:[ \t]+(?:#|\n|$)|#.*\n\s*-)/.test(rest))
                this.facts.lostBackslashes.push({ line: this.lineAt(pos + index), isComment: /^\\[ \t]*#/.test(rest) });
        }
    }
    note(node, around) {
        const { facts } = this;
        const line = around.line ?? this.lineAt(node.pos);
        const foreignReads = (text) => {
            for (const [, name = ''] of text.matchAll(FOREIGN_READ))
                facts.otherReads.add(name);
        };
        switch (node.type) {
            case 'Script':
                for (const { message, pos } of node.errors ?? [])
                    facts.errors.push({ message, line: around.line ?? this.lineAt(pos) });
                break;
            case 'Command':
                this.command(node, around);
                break;
            case 'Assignment': {
                const { name, value, append } = node;
                const words = (value.type === 'Word' ? [value] : value.elements).map((word) => this.word(word, around));
                facts.assignments.push({
                    name,
                    words,
                    isArray: value.type !== 'Word',
                    isAppended: Boolean(append),
                    isConditional: around.isConditional,
                });
                facts.sets.add(name);
                break;
            }
            case 'For':
            case 'Select':
                facts.sets.add(node.name.value);
                break;
            case 'SimpleExpansion':
            case 'ParameterExpansion': {
                const name = variableOf(node) ?? '';
                const operation = node.type === 'ParameterExpansion' ? node.operation : undefined;
                if (operation?.type === 'Default' || operation?.type === 'Names')
                    facts.guarded.add(name);
                if (operation?.type === 'Default' && operation.operator.endsWith('='))
                    facts.sets.add(name);
                if (NAME.test(name))
                    facts.reads.push({ name, line, isPrinted: around.inMessage });
                break;
            }
            case 'ArithmeticWord':
                if (NAME.test(node.value))
                    facts.reads.push({ name: node.value, line, isPrinted: around.inMessage });
                break;
            case 'ArithmeticBinary':
                if (/^(?:[-+*/%&|^]|<<|>>)?=$/.test(node.operator) && node.left.type === 'ArithmeticWord')
                    facts.sets.add(node.left.value);
                break;
            case 'ArithmeticUnary':
                if (/\+\+|--/.test(node.operator) && node.operand.type === 'ArithmeticWord')
                    facts.sets.add(node.operand.value);
                break;
            case 'TestUnary':
                if (SET_TESTS.includes(node.operator))
                    this.guard(node.operand);
                break;
            case 'TestBinary':
                // Only `[[` takes a bare name for a number.
                if (/^-(?:eq|ne|[lg][te])$/.test(node.operator))
                    facts.otherReads.add(node.left.value).add(node.right.value);
                break;
            case 'FileDescriptorVariable':
                facts.sets.add(node.name);
                break;
            case 'Word':
                if (!node.parts)
                    this.backslashes(node, around);
                else
                    for (const part of node.parts)
                        if (part.type === 'Literal')
                            this.backslashes(part, around);
                foreignReads(node.value);
                break;
            case 'HereDocBody':
                foreignReads(node.text);
                break;
        }
        // Text that is quoted now may be run later, by `bash -c` or from a file.
        const quoted = node.type === 'SingleQuoted' || (node.type === 'HereDocBody' && !node.parts);
        if (quoted && !around.inMessage)
            for (const [, name = ''] of node.text.matchAll(/\$\{?(\w+)/g))
                facts.otherReads.add(name);
    }
    /** All that a node says beside its children, so that two scripts which differ only in comments and layout give the same. */
    token(node) {
        const said = Object.entries(node).filter(([name]) => /^(?:operators?|name|append|background|kind|terminator|descriptor)$/.test(name));
        const own = said.map(([, value]) => ((0,values/* isMap */.jh)(value) ? '' : String(value))).join();
        if (node.type === 'Word')
            return partsOf(node).some(({ type }) => type === 'CommandExpansion') ? '' : node.text.replaceAll('\\\n', '');
        if (node.type === 'FileDescriptor')
            return String(node.value);
        const isLeaf = [
            'Literal',
            'SingleQuoted',
            'AnsiCQuoted',
            'SimpleExpansion',
            'ParameterExpansion',
            'ArithmeticExpansion',
            'HereDocBody',
            'HereDocDelimiter',
            'Glob',
        ];
        if (isLeaf.includes(node.type) && 'text' in node)
            return node.text;
        return `${node.type} ${own} ${node.type === 'ArithmeticWord' ? node.value : node.type === 'Script' ? (node.shebang ?? '') : ''}`;
    }
    visit(node, outer) {
        const around = { ...outer };
        if (node.type === 'Script' && node.source !== undefined)
            around.line ??= this.substitutionLine;
        if (node.type === 'CommandExpansion' || node.type === 'ProcessSubstitution') {
            this.substitutionLine = around.line ?? this.lineAt(node.pos);
            around.isSaved = true;
        }
        if (node.type === 'Redirected' && savesOutput(node.redirects))
            around.isSaved = true;
        if (node.type === 'Command')
            around.inMessage ||= !around.isSaved && isMessage(node);
        if (BRANCHES.includes(node.type))
            around.isConditional = true;
        this.note(node, around);
        this.tokens.push(this.token(node));
        const isPiped = (child) => {
            const next = node.type === 'Pipeline' ? node.commands.at(-1) : undefined;
            return next !== undefined && next !== child && !(next.type === 'Command' && isLogger(next));
        };
        (0,parser/* forEachChild */.dK)(node, (child) => this.visit(child, isPiped(child) ? { ...around, isSaved: true } : around));
        this.tokens.push(')');
    }
    substitutionLine = 1;
}
/** Nothing for a script that is too odd to read. */
function parseScript(source) {
    const reader = new FactReader(source);
    let root;
    let settings;
    try {
        root = (0,parser/* parse */.qg)(source);
        reader.visit(root, { isConditional: false, isSaved: false, inMessage: false });
        settings = settingsOf(root, source);
    }
    catch (thrown) {
        if (thrown instanceof RangeError)
            return undefined;
        throw thrown;
    }
    const { facts } = reader;
    if (facts.errors.some(({ message }) => /nesting|depth/.test(message)))
        return undefined;
    const marker = CONFLICT_MARKER.exec(source);
    if (marker && facts.errors.length > 0)
        facts.errors.unshift({ line: reader.lineAt(marker.index), message: 'a conflict marker' });
    return { ...facts, settings, essence: reader.tokens.join('\0') };
}


/***/ })

};
;