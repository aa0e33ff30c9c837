import { distance } from "fastest-levenshtein";
import { allRules, ruleGroups } from "../rules";
import { quoted } from "../rules/phrase";
import { PACKAGE, shippedFile } from "./package";

/** A rule's section of its page under docs/rules, in Markdown and without the heading. */
export function sectionOf(id: string): string | undefined {
  const group = Object.keys(ruleGroups).find((name) => ruleGroups[name]?.some((rule) => rule.id === id));
  if (group === undefined) return undefined;
  const sections = shippedFile(`docs/rules/${group}.md`).replaceAll("\r\n", "\n").split(/^## /m);
  return sections
    .find((section) => section.startsWith(`${id}\n`))
    ?.slice(id.length)
    .trim();
}

const MOST_SUGGESTIONS = 3;

/** What to tell someone who named a rule that does not exist. */
export function noSuchRule(id: string): string {
  const typed = id.toLowerCase().replaceAll("_", "-");
  const near = allRules
    .map((rule) => ({ id: rule.id, edits: distance(typed, rule.id) }))
    .filter((rule) => rule.edits <= typed.length / 3 || (typed.length > 2 && rule.id.includes(typed)))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MOST_SUGGESTIONS);
  const suggestion = near.length > 0 ? ` Did you mean ${near.map((rule) => rule.id).join(" or ")}?` : "";
  return `there is no rule ${quoted(id)}.${suggestion} \`${PACKAGE.name} explain\` lists the rules`;
}
