// Loaded before every JavaScript solution.
"use strict";

// Solutions ask for the platform to choose between standard input and a file of their own.
Object.defineProperty(process, "platform", { value: "linux" });

// A trace has the solution's own frames, if there are any.
Error.prepareStackTrace = (error, frames) => {
  const own = frames.filter((frame) => /\bsolution\.\w+$/.test(frame.getFileName()) && frame.getFunctionName() !== "judgeCall");
  return [error, ...(own.length > 0 ? own : frames)].join("\n    at ");
};
