// Solutions ask for the platform to choose between standard input and a file of their own.
"use strict";

Object.defineProperty(process, "platform", { value: "linux" });
