import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel, type IConfigFile } from "@microsoft/api-extractor";
import { ENTRY_POINTS, ROOT, type Files } from "../project";

/** API Extractor's report of each entry point, from the declarations in a folder. */
export function apiReports(folder: string): Files {
  return new Map(
    Object.entries(ENTRY_POINTS).map(([name, module]) => {
      const file = `${name.replace("/", "-")}.api.md`;
      return [`api/${file}`, withoutAny(file, extract(folder, module, file))];
    }),
  );
}

function extract(folder: string, module: string, reportFileName: string): string {
  const reportFolder = join(folder, "reports");
  mkdirSync(reportFolder, { recursive: true });
  const entry = join(folder, `${module}.d.ts`);
  const compilerOptions = { target: "ES2022", module: "Node16", types: ["node"], strict: true, skipLibCheck: true };
  const configObject: IConfigFile = {
    projectFolder: ROOT,
    mainEntryPointFilePath: entry,
    newlineKind: "lf",
    compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
    apiReport: {
      enabled: true,
      reportFileName,
      reportFolder,
      reportTempFolder: reportFolder,
      includeForgottenExports: true,
    },
    messages: { compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } } },
  };
  const packageJsonFullPath = join(ROOT, "package.json");
  const config = ExtractorConfig.prepare({ configObject, configObjectFullPath: undefined, packageJsonFullPath });
  const { succeeded } = Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => (message.handled = message.logLevel !== ExtractorLogLevel.Error),
  });
  if (!succeeded) throw new Error(`API Extractor could not read ${module}.d.ts`);
  return readFileSync(join(reportFolder, reportFileName), "utf8");
}

function withoutAny(file: string, report: string): string {
  const untyped = report.split("\n").filter((line) => /\bany\b/.test(line.replace(/\/\/.*|"[^"]*"/g, "")));
  if (untyped.length > 0) throw new Error(`The public API may not use \`any\`. In ${file}:\n${untyped.join("\n")}`);
  return report;
}
