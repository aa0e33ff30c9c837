import { findingsAsJson } from "../../lib/report/json";

const finding = { rule: "a-rule", severity: "error", address: "a.b", message: "m", fix: "f" } as const;

test("file and line are always there, and note and construct only when set", () => {
  const full = { ...finding, file: "main.tf", line: 3, note: "n", construct: "shop/b" };
  expect(JSON.parse(findingsAsJson([finding, full]))).toEqual({
    findings: [{ ...finding, file: null, line: null }, full],
  });
});

test("any text comes back as it was", () => {
  const message = 'a "b" \\ \n \x1b \u009b \u2028 \u202e é 🙂';
  expect(JSON.parse(findingsAsJson([{ ...finding, message }])).findings[0].message).toBe(message);
});
