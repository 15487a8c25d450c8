// yaml's build for Node reads process.env for every token, a tenth of its time, and cannot be trimmed when bundled.
// Its other build is the same code without either cost, and its package exports hide that one from Node.
export * from '../../node_modules/yaml/browser/index.js'
