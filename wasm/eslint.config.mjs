import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// Paths are from the root of the checkout, so that the MCP server shares these rules.
export default defineConfig(
  { ignores: ["wasm/build", "**/dist", "wasm/tests/packaging/{files,nextjs}"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    // The generator imports what any list of calls could need, and keeps closures to one line.
    files: ["wasm/js/generated/*"],
    rules: {
      "@typescript-eslint/no-unused-vars": "off",
      "@typescript-eslint/no-confusing-void-expression": "off",
    },
  },
);
