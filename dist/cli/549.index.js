"use strict";
exports.id = 549;
exports.ids = [549];
exports.modules = {

/***/ 549:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  parseScript: () => (/* binding */ parseScript)
});

// EXTERNAL MODULE: ./node_modules/unbash/dist/parser.js + 16 modules
var parser = __webpack_require__(8989);
// EXTERNAL MODULE: ./.build/values.js
var values = __webpack_require__(6214);
;// CONCATENATED MODULE: ./.build/launch/bash/lost-backslashes.js
const LOST_CONTINUATION = /^\\(?:[ \t]+(?:#|\n|$)|#.*\n\s*-)/;
const BACKSLASH_THEN_COMMENT = /^\\[ \t]*#/;
const MAX_LOOKAHEAD_CHARS = 400;
function findLostBackslashes({ text, pos, type }, source) {
    if (!text.includes('\\'))
        return [];
    if (type === 'Word' && /["'$`]/.test(text))
        return [];
    const lost = [];
    for (const match of text.matchAll(/\\./gs)) {
        const offset = pos + match.index;
        const rest = source.slice(offset, offset + MAX_LOOKAHEAD_CHARS);
        if (match[0] !== '\\\\' && LOST_CONTINUATION.test(rest)) {
            lost.push({ offset, isComment: BACKSLASH_THEN_COMMENT.test(rest) });
        }
    }
    return lost;
}

;// CONCATENATED MODULE: ./.build/launch/bash/words.js
const LOG_FILE = /(?<![a-z])logs?(?:file)?(?![a-z])|^\/dev\//i;
const PRINT_OPTION = /^(?:-\w+$|%s)/;
const RETURN_VALUE = /^(?: ?--[A-Za-z]|\$\(\(|\$\S*$)/;
const WRITE_OPERATORS = ['>', '>>', '>|'];
const STANDARD_OUTPUT = 1;
function listWordParts({ parts = [] }) {
    const [first] = parts;
    if (parts.length <= 1)
        return first?.type === 'DoubleQuoted' ? first.parts : parts;
    return parts.flatMap((part) => (part.type === 'DoubleQuoted' ? part.parts : [part]));
}
const unquotePart = (part) => ('value' in part ? part.value : part.text);
function getUnquotedText({ parts, text }) {
    return parts ? parts.map((part) => (part.type === 'Literal' ? part.text : '_')).join('') : text;
}
const unquoteArgument = (argument) => argument.type === 'Word' ? argument.value : argument.text;
const isExpansion = ({ type }) => /Expansion|Substitution/.test(type) && type !== 'BraceExpansion';
const hasCommandExpansion = (word) => listWordParts(word).some(({ type }) => type === 'CommandExpansion');
function getVariableName(part) {
    if (part.type === 'SimpleExpansion')
        return part.text.slice(1);
    return part.type === 'ParameterExpansion' ? part.parameter : undefined;
}
function savesOutput(redirects) {
    return redirects.some((redirect) => {
        if (redirect.type !== 'Redirect' || !WRITE_OPERATORS.includes(redirect.operator))
            return false;
        const isStandardOutput = redirect.descriptor?.type !== 'FileDescriptor' || redirect.descriptor.value === STANDARD_OUTPUT;
        return isStandardOutput && !LOG_FILE.test(redirect.target?.value ?? '');
    });
}
const isTeeToLog = ({ name, args }) => name?.value === 'tee' && args.some(({ text }) => LOG_FILE.test(text));
function printsMessage({ name, args, redirects }) {
    if (name?.value !== 'echo' && name?.value !== 'printf')
        return false;
    if (args[0]?.text === '-v' || savesOutput(redirects))
        return false;
    const printed = args.map(unquoteArgument).find((text) => !PRINT_OPTION.test(text)) ?? '';
    return !RETURN_VALUE.test(printed);
}

;// CONCATENATED MODULE: ./.build/launch/bash/pasted-text.js

const PASTED_CHARACTERS = [
    { pattern: /[\u00a0\u2007\u202f]/, name: 'a no-break space' },
    { pattern: /[\u2000-\u200a\u3000]/, name: 'a wide space' },
    { pattern: /[\u00ad\u200b\u2060\ufeff]/, name: 'an invisible character' },
    { pattern: /(?:^|=)[\u2018\u201c]/, name: 'a curly quote' },
    { pattern: /^-?[\u2010-\u2014\u2212]+-?[a-z]/, name: 'a long dash in place of a hyphen' },
];
const MARKED_COMMAND = /^(?:\+|@@$|-$|---$|-#|-[A-Za-z_]\w{2,}\+?=|-[a-z]{4,}$)/;
const MARKED_ARGUMENT = /^(?:[+-][ \t]+["'$-]|[+-]--[A-Za-z])/;
const CODE_FENCE = /^```/;
const NON_ASCII = /[\u0080-\uffff]/;
const MAX_LINE_START_CHARS = 400;
function findPastedCharacter(text) {
    return PASTED_CHARACTERS.find(({ pattern }) => pattern.test(text))?.name;
}
function findLineMarker(word, line, isCommandName) {
    if (CODE_FENCE.test(line))
        return 'a Markdown code fence';
    const isMarked = isCommandName ? MARKED_COMMAND.test(word) : MARKED_ARGUMENT.test(line);
    return isMarked ? 'the marker of a pasted diff' : undefined;
}
function findPastedText(word, source, { isCommandName, isInMessage }) {
    const startsLine = word.pos === 0 || source[word.pos - 1] === '\n';
    if (startsLine) {
        const marker = findLineMarker(word.text, source.slice(word.pos, word.pos + MAX_LINE_START_CHARS), isCommandName);
        if (marker)
            return marker;
    }
    return !isInMessage && NON_ASCII.test(word.text) ? findPastedCharacter(getUnquotedText(word)) : undefined;
}

;// CONCATENATED MODULE: ./.build/launch/bash/tokens.js


const SIGNIFICANT_FIELDS = new Set([
    'operator',
    'operators',
    'name',
    'append',
    'background',
    'kind',
    'terminator',
    'descriptor',
]);
const VERBATIM_TYPES = new Set([
    'Literal',
    'SingleQuoted',
    'AnsiCQuoted',
    'SimpleExpansion',
    'ParameterExpansion',
    'ArithmeticExpansion',
    'HereDocBody',
    'HereDocDelimiter',
    'Glob',
]);
const END_OF_NODE = ')';
function formatToken(node) {
    if (node.type === 'Word') {
        return hasCommandExpansion(node) ? '' : node.text.replaceAll('\\\n', '');
    }
    if (node.type === 'FileDescriptor')
        return String(node.value);
    if (VERBATIM_TYPES.has(node.type) && 'text' in node)
        return node.text;
    let fields = '';
    for (const name in node) {
        if (!SIGNIFICANT_FIELDS.has(name))
            continue;
        const value = node[name];
        fields += `${(0,values/* isMap */.jh)(value) ? '' : value},`;
    }
    let text = '';
    if (node.type === 'ArithmeticWord')
        text = node.value;
    if (node.type === 'Script')
        text = node.shebang ?? '';
    return `${node.type} ${fields} ${text}`;
}

;// CONCATENATED MODULE: ./.build/launch/bash/fact-reader.js






const CONDITIONAL_TYPES = ['If', 'Case', 'AndOr', 'For', 'ArithmeticFor', 'While', 'Select', 'Function'];
const VARIABLE_COMMANDS = [
    'read',
    'mapfile',
    'readarray',
    'getopts',
    'local',
    'declare',
    'typeset',
    'readonly',
    'unset',
];
const IS_SET_TESTS = ['-n', '-z', '-v'];
const VARIABLE_NAME = /^[A-Za-z_]\w*$/;
const ENVIRONMENT_READ = /(?:printenv |(?:environ|getenv)[\w.]{0,4}[[(]["']?)(\w+)/g;
const EXPANSION_IN_TEXT = /\$\{?(\w+)/g;
const ASSIGNMENT_IN_TEXT = /\b(\w{1,100})\+?=/g;
const ARITHMETIC_ASSIGNMENT = /^(?:[-+*/%&|^]|<<|>>)?=$/;
const INCREMENT_OR_DECREMENT = /\+\+|--/;
const NUMERIC_COMPARISON = /^-(?:eq|ne|[lg][te])$/;
class FactReader {
    source;
    facts = {
        errors: [],
        commands: [],
        assignments: [],
        reads: [],
        indirectReads: new Set(),
        setVariables: new Set(),
        guardedVariables: new Set(),
        lostBackslashes: [],
    };
    tokens = [];
    lineStarts;
    substitutionLine = 1;
    constructor(source) {
        this.source = source;
        this.lineStarts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)];
    }
    readTree(root) {
        this.visit(root, { isConditional: false, isOutputUsed: false, isInMessage: false });
    }
    lineAt(offset) {
        let low = 0;
        let high = this.lineStarts.length;
        while (high - low > 1) {
            const middle = (low + high) >> 1;
            if ((this.lineStarts[middle] ?? 0) <= offset)
                low = middle;
            else
                high = middle;
        }
        return low + 1;
    }
    lineToReport({ pos }, context) {
        return context.line ?? this.lineAt(pos);
    }
    visit(node, outer) {
        const context = this.enterNode(node, outer);
        this.recordNode(node, context);
        this.tokens.push(formatToken(node));
        const lastInPipeline = node.type === 'Pipeline' ? node.commands.at(-1) : undefined;
        const feedsProgram = lastInPipeline && !(lastInPipeline.type === 'Command' && isTeeToLog(lastInPipeline));
        const childContext = feedsProgram ? { ...context, isOutputUsed: true } : context;
        (0,parser/* forEachChild */.dK)(node, (child) => this.visit(child, child === lastInPipeline ? context : childContext));
        this.tokens.push(END_OF_NODE);
    }
    enterNode(node, outer) {
        switch (node.type) {
            case 'Script':
                return node.source === undefined ? outer : { ...outer, line: outer.line ?? this.substitutionLine };
            case 'CommandExpansion':
            case 'ProcessSubstitution':
                this.substitutionLine = this.lineToReport(node, outer);
                return { ...outer, isOutputUsed: true };
            case 'Redirected':
                return savesOutput(node.redirects) ? { ...outer, isOutputUsed: true } : outer;
            case 'Command':
                return !outer.isOutputUsed && printsMessage(node) ? { ...outer, isInMessage: true } : outer;
            default:
                return CONDITIONAL_TYPES.includes(node.type) ? { ...outer, isConditional: true } : outer;
        }
    }
    recordNode(node, context) {
        const { errors, setVariables, indirectReads } = this.facts;
        switch (node.type) {
            case 'Script':
                for (const error of node.errors ?? []) {
                    errors.push({ kind: 'syntax', message: error.message, line: this.lineToReport(error, context) });
                }
                break;
            case 'Command':
                this.recordCommand(node, context);
                break;
            case 'Assignment':
                this.recordAssignment(node, context);
                break;
            case 'For':
            case 'Select':
                setVariables.add(node.name.value);
                break;
            case 'SimpleExpansion':
            case 'ParameterExpansion':
                this.recordExpansion(node, context);
                break;
            case 'ArithmeticWord':
                this.recordRead(node.value, node, context);
                break;
            case 'ArithmeticBinary':
                if (ARITHMETIC_ASSIGNMENT.test(node.operator) && node.left.type === 'ArithmeticWord') {
                    setVariables.add(node.left.value);
                }
                break;
            case 'ArithmeticUnary':
                if (INCREMENT_OR_DECREMENT.test(node.operator) && node.operand.type === 'ArithmeticWord') {
                    setVariables.add(node.operand.value);
                }
                break;
            case 'TestUnary':
                if (IS_SET_TESTS.includes(node.operator))
                    this.recordGuard(node.operand);
                break;
            case 'TestBinary':
                if (NUMERIC_COMPARISON.test(node.operator))
                    indirectReads.add(node.left.value).add(node.right.value);
                break;
            case 'FileDescriptorVariable':
                setVariables.add(node.name);
                break;
            case 'Word':
                this.recordWord(node, context);
                break;
            case 'SingleQuoted':
                this.recordDeferredReads(node.text, context);
                break;
            case 'HereDoc':
                this.checkHereDocumentEnd(node, context);
                break;
            case 'HereDocBody':
                this.recordEnvironmentReads(node.text);
                if (!node.parts)
                    this.recordDeferredReads(node.text, context);
                break;
        }
    }
    toWord(node, context) {
        const parts = listWordParts(node);
        const onlyPart = parts.length === 1 ? parts[0] : undefined;
        const isModified = onlyPart?.type === 'ParameterExpansion' && (onlyPart.operation || onlyPart.prefix);
        let pieces = [node.value];
        if (parts.some(isExpansion))
            pieces = parts.map((part) => (isExpansion(part) ? undefined : unquotePart(part)));
        return {
            text: node.value,
            line: this.lineToReport(node, context),
            pieces,
            isConditional: context.isConditional,
            variable: onlyPart && !isModified ? getVariableName(onlyPart) : undefined,
        };
    }
    recordCommand(node, context) {
        const { commands, setVariables, indirectReads } = this.facts;
        const words = [...(0,values/* asList */.DD)(node.name), ...node.args.filter((arg) => arg.type === 'Word')];
        const command = node.name?.value ?? '';
        if (node.name)
            commands.push(words.map((word) => this.toWord(word, context)));
        this.recordPastedText(words, context, node.name);
        for (const [index, { value }] of words.entries()) {
            const isPrintfTarget = command === 'printf' && words[index - 1]?.value === '-v';
            if (VARIABLE_COMMANDS.includes(command) || isPrintfTarget)
                setVariables.add(value);
            if ((command === '[' || command === 'test') && IS_SET_TESTS.includes(value))
                this.recordGuard(words[index + 1]);
            if (command === 'printenv')
                indirectReads.add(value);
            if (command === 'let') {
                for (const name of value.match(/\w+/g) ?? [])
                    indirectReads.add(name);
            }
            if (!context.isInMessage && value.includes('=')) {
                for (const [, name = ''] of value.matchAll(ASSIGNMENT_IN_TEXT))
                    setVariables.add(name);
            }
        }
    }
    recordAssignment({ name, value, append }, context) {
        const words = value.type === 'Word' ? [value] : value.elements;
        this.recordPastedText(words, context);
        this.facts.assignments.push({
            name,
            words: words.map((word) => this.toWord(word, context)),
            isArray: value.type !== 'Word',
            isAppended: Boolean(append),
            isConditional: context.isConditional,
        });
        this.facts.setVariables.add(name);
    }
    recordExpansion(node, context) {
        const name = getVariableName(node) ?? '';
        const operation = node.type === 'ParameterExpansion' ? node.operation : undefined;
        if (operation?.type === 'Default' || operation?.type === 'Names')
            this.facts.guardedVariables.add(name);
        if (operation?.type === 'Default' && operation.operator.endsWith('='))
            this.facts.setVariables.add(name);
        this.recordRead(name, node, context);
    }
    recordRead(name, node, context) {
        if (!VARIABLE_NAME.test(name))
            return;
        this.facts.reads.push({ name, line: this.lineToReport(node, context), isPrinted: context.isInMessage });
    }
    recordGuard(operand) {
        for (const part of operand ? listWordParts(operand) : []) {
            this.facts.guardedVariables.add(getVariableName(part) ?? '');
        }
        this.facts.guardedVariables.add(operand?.value ?? '');
    }
    recordWord(word, context) {
        if (!word.parts)
            this.recordLostBackslashes(word, context);
        for (const part of word.parts ?? []) {
            if (part.type === 'Literal')
                this.recordLostBackslashes(part, context);
        }
        this.recordEnvironmentReads(word.value);
    }
    recordPastedText(words, context, commandName) {
        if (context.line)
            return;
        for (const word of words) {
            const pasted = findPastedText(word, this.source, {
                isCommandName: word === commandName,
                isInMessage: context.isInMessage,
            });
            if (pasted)
                this.facts.errors.push({ kind: 'pasted', line: this.lineAt(word.pos), message: pasted });
        }
    }
    recordEnvironmentReads(text) {
        if (!text.includes('env'))
            return;
        for (const [, name = ''] of text.matchAll(ENVIRONMENT_READ))
            this.facts.indirectReads.add(name);
    }
    recordDeferredReads(text, context) {
        if (context.isInMessage)
            return;
        for (const [, name = ''] of text.matchAll(EXPANSION_IN_TEXT))
            this.facts.indirectReads.add(name);
    }
    recordLostBackslashes(node, context) {
        if (context.line)
            return;
        for (const { offset, isComment } of findLostBackslashes(node, this.source)) {
            this.facts.lostBackslashes.push({ line: this.lineAt(offset), isComment });
        }
    }
    checkHereDocumentEnd(node, context) {
        if (node.closing)
            return;
        const delimiter = node.delimiter?.value;
        if (!node.body.text.split('\n').some((line) => line.trim() === delimiter))
            return;
        const message = `a here-document whose ${delimiter} is not alone at the start of its line`;
        this.facts.errors.push({ kind: 'syntax', line: this.lineToReport(node, context), message });
    }
}

;// CONCATENATED MODULE: ./.build/launch/bash/script-options.js



const FLAG = /^(--[A-Za-z][\w.-]*)(?:=(.*))?$/s;
const ASSIGNMENT = /^([A-Za-z_]\w*)\+?=(.*)$/s;
const DEFAULT_ASSIGNMENT = /^\$\{([A-Za-z_]\w*):?=(.*)\}$/s;
const CONTAINS_FLAG = /(?:^|[\s"'+(]|:-)--[A-Za-z]/;
const OPTION_OR_ARRAY = /^-\D|\[[@*]\]/;
const NUMBER = /^[\d.]+$/;
const TRAILING_COMMENT = /\s#[^\n]*(?=\n)/g;
const UNESCAPED_LINE_END = /(?<!\\)\n/;
const MAX_QUOTING_DEPTH = 4;
function stripComments(word) {
    if (!hasCommandExpansion(word))
        return word.value;
    const texts = listWordParts(word).map((part) => {
        if (part.type !== 'CommandExpansion')
            return unquotePart(part);
        return part.text.replace(TRAILING_COMMENT, '').replaceAll('\\\n', '');
    });
    return texts.join('');
}
class OptionReader {
    source;
    quotingDepth;
    options = [];
    constructor(source, quotingDepth) {
        this.source = source;
        this.quotingDepth = quotingDepth;
    }
    visit = (node) => {
        if (node.type === 'HereDoc') {
            this.readHereDocument(node.body.text);
        }
        else if (node.type === 'Command') {
            this.readWords(node.prefix.filter((item) => item.type === 'Assignment'));
            if (!printsMessage(node))
                this.readWords([...(0,values/* asList */.DD)(node.name), ...node.args]);
            node.redirects.forEach(this.visit);
        }
        else if (node.type !== 'Word') {
            (0,parser/* forEachChild */.dK)(node, this.visit);
        }
    };
    addAll(options) {
        for (const option of options)
            this.options.push(option);
    }
    readHereDocument(body) {
        const lines = body.replaceAll('\\\\\n', '\\\n').split(UNESCAPED_LINE_END);
        for (const line of lines) {
            if (/--|=|unset/.test(line))
                this.addAll(this.parseQuotedText(line));
        }
    }
    readWords(words) {
        const command = words[0]?.text;
        const isExported = command === 'export';
        for (let index = 0; index < words.length; index++) {
            const word = words[index];
            if (word.type === 'Assignment') {
                this.readAssignment(word, isExported);
                continue;
            }
            const [, flag, attachedValue] = FLAG.exec(word.value) ?? [];
            const [, variable, value = ''] = ASSIGNMENT.exec(word.value) ?? DEFAULT_ASSIGNMENT.exec(word.value) ?? [];
            if (flag) {
                const valueWords = attachedValue === undefined ? this.findFlagValue(words, index) : [];
                index += valueWords.length;
                this.options.push({ name: flag, value: attachedValue ?? valueWords.join(' ') });
            }
            else if (variable) {
                const nested = CONTAINS_FLAG.test(value) ? this.parseQuotedText(value) : [];
                this.addVariable(variable, value, nested, isExported);
            }
            else if (command === 'unset' && index > 0 && !word.value.startsWith('-')) {
                this.options.push({ name: `unset ${word.value}`, value: '' });
            }
            else {
                this.addAll(this.findOptionsInWord(word));
            }
        }
    }
    readAssignment({ name, value }, isExported) {
        if (value.type === 'Word') {
            this.addVariable(name, stripComments(value), this.findOptionsInWord(value), isExported);
            return;
        }
        const arrayReader = new OptionReader(this.source, this.quotingDepth);
        arrayReader.readWords(value.elements);
        const arrayText = `(${value.elements.map((word) => word.value).join(' ')})`;
        this.addVariable(name, arrayText, arrayReader.options, isExported);
    }
    addVariable(name, value, nested, isExported) {
        if (nested.length > 0)
            this.options.push({ name });
        else if (isExported || name === name.toUpperCase())
            this.options.push({ name, value });
        this.addAll(nested);
    }
    findFlagValue(words, flagIndex) {
        const next = words[flagIndex + 1];
        if (!next)
            return [];
        const first = unquoteArgument(next);
        if (OPTION_OR_ARRAY.test(first))
            return [];
        const startsLine = this.source.slice(words[flagIndex]?.end, next.pos).includes('\n');
        if (first.startsWith('$') && (startsLine || CONTAINS_FLAG.test(first)))
            return [];
        const values = [first];
        for (let index = flagIndex + 2; index < words.length; index++) {
            const text = unquoteArgument(words[index]);
            if (!NUMBER.test(text))
                break;
            values.push(text);
        }
        return values;
    }
    findOptionsInWord(word) {
        if (!CONTAINS_FLAG.test(word.value))
            return [];
        const parts = listWordParts(word);
        const onlyPart = parts.length === 1 ? parts[0] : undefined;
        if (onlyPart?.type === 'ParameterExpansion' && onlyPart.operation?.type === 'Default') {
            return this.parseQuotedText(onlyPart.operation.operand.text);
        }
        if (onlyPart?.type === 'CommandExpansion' && onlyPart.script) {
            return listScriptOptions(onlyPart.script, onlyPart.script.source ?? this.source, this.quotingDepth + 1);
        }
        return this.parseQuotedText(word.value.replace(/\\?\n/g, ' \\\n'));
    }
    parseQuotedText(text) {
        return this.quotingDepth < MAX_QUOTING_DEPTH ? listScriptOptions((0,parser/* parse */.qg)(text), text, this.quotingDepth + 1) : [];
    }
}
function listScriptOptions(root, source, quotingDepth = 0) {
    const reader = new OptionReader(source, quotingDepth);
    reader.visit(root);
    return reader.options;
}

;// CONCATENATED MODULE: ./.build/launch/bash/read.js



const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/m;
const PARSER_LIMIT_ERROR = /nesting|depth/;
function parseScript(source) {
    const reader = new FactReader(source);
    let options;
    try {
        const root = (0,parser/* parse */.qg)(source);
        reader.readTree(root);
        options = listScriptOptions(root, source);
    }
    catch (thrown) {
        if (thrown instanceof RangeError)
            return undefined;
        throw thrown;
    }
    const { facts } = reader;
    if (facts.errors.some(({ message }) => PARSER_LIMIT_ERROR.test(message)))
        return undefined;
    facts.errors.sort((a, b) => Number(b.kind === 'pasted') - Number(a.kind === 'pasted'));
    const marker = CONFLICT_MARKER.exec(source);
    if (marker && facts.errors.length > 0) {
        facts.errors.unshift({ kind: 'syntax', line: reader.lineAt(marker.index), message: 'a conflict marker' });
    }
    return { ...facts, options, normalizedText: reader.tokens.join('\0') };
}


/***/ })

};
;