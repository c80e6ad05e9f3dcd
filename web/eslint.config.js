import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand some of their functions to the page.
  { files: ["test/**"], languageOptions: { globals: globals.node } },
];
