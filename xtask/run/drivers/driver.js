// Runs a JavaScript function: driver.js FUNCTION SOURCE [--loop FOLDER].
//
// The arguments come on standard input, and the answer goes to descriptor 3, both as JSON. In a
// loop, each case gets a fresh context.
"use strict";

const fs = require("fs");
const vm = require("vm");

const ANSWER = 3;
const [name, path, flag, folder] = process.argv.slice(2);
const IMPORT = /import\s+(?:\*\s+as\s+)?(\w+|\{[^}]*\})\s+from\s+(["'].*?["'])/y;
const script = compiled(fs.readFileSync(path, "utf8").replace(/^#!/, "//"));

/**
 * @param {string} source
 * @returns {vm.Script} it as a function's body, where top-level names stay fast in any context
 */
function compiled(source) {
  const body = `(function (require, module, exports) {
${source}
  ;return function judgeCall(text, revive) {
    return (typeof ${name} === "function" ? ${name} : module.exports.${name})(...JSON.parse(text, revive));
  };
})`;
  try {
    return new vm.Script(body, { filename: path, lineOffset: -1 });
  } catch (error) {
    // An import becomes a `require` only once the parser stops at it, so never inside a string.
    const line = Number(/:(\d+)\n/.exec(error.stack)?.[1]);
    IMPORT.lastIndex = source.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const edited = source.replace(IMPORT, (_, names, from) => {
      return `const ${names.replace(/\sas\s/g, ": ")} = require(${from})`;
    });
    if (edited === source) {
      throw error;
    }
    return compiled(edited);
  }
}

/**
 * @param {unknown} value
 * @returns {string} its JSON, in which a BigInt is a number
 */
function written(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(value, written).join(", ")}]`;
  }
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 64) {
    return String(BigInt(value));
  }
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/**
 * @param {Function} load the solution's top level
 * @param {string} text the arguments
 * @returns {string} the answer, as a line
 */
function answer(load, text) {
  const module = { exports: {} };
  // An integer that no double can hold is given as a BigInt.
  const marked = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[-\d.e]{16,}/g, (token) => {
    const isInexact = /^-?\d+$/.test(token) && BigInt(token) !== BigInt(Number(token));
    return isInexact ? `{"exact": "${token}"}` : token;
  });
  const revive = marked === text ? undefined : (_, value) => (value?.exact ? BigInt(value.exact) : value);
  return `${written(load(require, module, module.exports)(marked, revive))}\n`;
}

/** @returns {number} the status of one case of a loop */
function runCase() {
  const silent = new Proxy({}, { get: () => () => {} });
  fs.writeFileSync(`${folder}/out`, "");
  try {
    const load = script.runInNewContext({ console: silent, process });
    fs.writeFileSync(`${folder}/out`, answer(load, fs.readFileSync(`${folder}/in`, "utf8")));
    return 0;
  } catch {
    return 1;
  }
}

if (flag === "--loop") {
  fs.writeSync(1, "ready\n");
  while (fs.readSync(0, Buffer.alloc(1)) > 0) {
    fs.writeSync(1, `done ${runCase()}\n`);
  }
} else {
  fs.writeFileSync(ANSWER, answer(script.runInThisContext(), fs.readFileSync(0, "utf8")));
}
process.exit(0);
