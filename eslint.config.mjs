import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const providerIndex = { name: "@cdktf/provider-aws", message: "The index costs 480 MB. Import lib/<resource>." };
const cdktf = { regex: "^(cdktf|constructs|@cdktf/)", message: "The CLI runs without cdktf and the provider." };
const families = ["edge", "rest-api", "load-balancer", "create-first"];
const restrict = (...patterns) => ({ "no-restricted-imports": ["error", { paths: [providerIndex], patterns }] });

export default defineConfig(
  { ignores: ["dist/", "build/", "cdktf.out/", "test/**/fixtures/"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { ...restrict(), eqeqeq: "error" } },
  {
    files: ["lib/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/unbound-method": ["error", { ignoreStatic: true }],
    },
  },
  { files: ["lib/{model,aws,rules,report,cli}/**/*.ts"], rules: restrict(cdktf) },
  {
    // The benchmark measures these as they are, and each loads only what it uses.
    files: ["bench/**/*.cjs"],
    languageOptions: { globals: { require: "readonly", exports: "readonly", process: "readonly" } },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  ...families.map((family) => ({
    files: [`lib/${family}/**/*.ts`],
    rules: restrict({
      regex: `^(\\.\\./)+(cli|${families.filter((other) => other !== family).join("|")})(/|$)`,
      message: "A family imports neither another family nor the CLI.",
    }),
  })),
);
