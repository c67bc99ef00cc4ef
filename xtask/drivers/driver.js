// Runs a JavaScript function: driver.js FUNCTION SOURCE [CASE...].
//
// Without CASE files it runs once, on standard input. With them each case gets a fresh context,
// and each answer ends with a NUL. Answers go to descriptor 3.
"use strict";

const fs = require("fs");
const vm = require("vm");

const ANSWERS = 3;
const [name, path, ...cases] = process.argv.slice(2);
// A module's imports become calls of `require`, since its text is run as a function's body.
const source = fs
  .readFileSync(path, "utf8")
  .replace(/^#!/, "//")
  .replace(/^import\s+(?:\*\s+as\s+)?(\w+|\{[^}]*\})\s+from\s+(["'].*?["'])/gm, (_, names, from) => {
    return `const ${names.replace(/\sas\s/g, ": ")} = require(${from})`;
  });
// Inside a function the solution's top-level names stay fast, even in another context.
const script = new vm.Script(
  `(function (require, module, exports) {${source}
  ;return (text) => (typeof ${name} === "function" ? ${name} : module.exports.${name})(...JSON.parse(text));
})`,
  { filename: path },
);

/**
 * @param {Function} load the solution's top level
 * @param {string} text the arguments, as JSON
 * @returns {string} the answer, as a line
 */
function answer(load, text) {
  const module = { exports: {} };
  const value = load(require, module, module.exports)(text);
  return `${typeof value === "string" || Array.isArray(value) ? JSON.stringify(value) : value}\n`;
}

if (cases.length === 0) {
  fs.writeSync(ANSWERS, answer(script.runInThisContext(), fs.readFileSync(0, "utf8")));
}
for (const file of cases) {
  const load = script.runInNewContext({ console, process });
  fs.writeSync(ANSWERS, `${answer(load, fs.readFileSync(file, "utf8"))}\0`);
}
process.exit(0);
