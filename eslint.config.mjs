import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // A page's files are joined into one classic script, so they share names. TypeScript checks those.
  {
    files: ["**/page/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
