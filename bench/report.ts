export function printTable(title: string, header: readonly string[], rows: readonly (readonly string[])[]): void {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`### ${title}\n\n${lines.join("\n")}\n`);
}

/** A cell that holds a figure against its target. A miss makes the run exit with 1. */
export function against(figure: number, most: number, unit = ""): string {
  if (figure > most) process.exitCode = 1;
  return `at most ${most}${unit}: ${figure > most ? "missed" : "met"}`;
}

export const count = (value: number): string => value.toLocaleString("en-US");
