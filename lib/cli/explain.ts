import { InputError } from "../model/input-error";
import { allRules, ruleGroups } from "../rules";
import { noSuchRule, sectionOf } from "./rule-docs";
import { EXIT, type ExitStatus, type Terminal } from "./terminal";

export function explain(id: string | undefined, terminal: Terminal): ExitStatus {
  terminal.out(id === undefined ? listOfRules() : explanationOf(id));
  return EXIT.clean;
}

function explanationOf(id: string): string {
  const rule = allRules.find((candidate) => candidate.id === id);
  if (!rule) throw new InputError(noSuchRule(id));
  return `${id}: ${rule.summary}\n\n${sectionOf(id) ?? ""}\n`;
}

function listOfRules(): string {
  const width = Math.max(...allRules.map(({ id }) => id.length));
  const groups = Object.entries(ruleGroups).map(([group, rules]) => {
    const lines = rules.map(({ id, summary }) => `  ${id.padEnd(width)}  ${summary}\n`);
    return `${group}\n${lines.sort().join("")}`;
  });
  return groups.join("\n");
}
