import { run } from "../../lib/cli/program";
import { allRules } from "../../lib/rules";

/** The commands, their flags, and the rule ids, which users keep in scripts, suppressions and baselines. */
export function cliReport(): string {
  const commands = termsUnder("Commands", help())
    .map((term) => term.replace(/ .*/, ""))
    .filter((name) => name !== "help");
  const usages = [help(), ...commands.map((name) => help(name))].map((text) => [
    /^Usage: (.*)/.exec(text)?.[1],
    ...termsUnder("Options", text).map((flag) => `  ${flag}`),
  ]);
  const rules = allRules.map(({ id }) => `  ${id}`).sort();
  return ["# Written by `npm run api`.", "", ...usages.flat(), "", "rules", ...rules, ""].join("\n");
}

function help(...command: string[]): string {
  let text = "";
  const print = (more: string): void => void (text += more);
  run([...command, "--help"], { out: print, err: print, colour: false });
  return text;
}

/** The left column of a section of the help, with an option's choices. */
function termsUnder(heading: string, text: string): string[] {
  const section = text.split("\n\n").find((part) => part.startsWith(`${heading}:\n`)) ?? "";
  const entries = section.split(/\n {2}(?=\S)/).slice(1);
  return entries.map((entry) => {
    const choices = /\(choices: [^)]*\)/.exec(entry.replace(/\s+/g, " ")) ?? [];
    return [entry.split(/\s{2,}/)[0], ...choices].join(" ");
  });
}
