// Preloaded into each measured process. It reports on a pipe of its own, whatever the workload prints.
const { writeSync } = require("node:fs");

process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));
