// `./dev lint web` runs this from the repository's root.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  { files: ["tests/**", "tools/**"], languageOptions: { globals: globals.node } },
];
