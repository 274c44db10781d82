import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The page's files are joined into one classic script, so they share names and import nothing.
  { files: ["**/page/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
