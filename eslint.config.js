import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "site/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["www/**/*.js"], ignores: ["www/worker/**"], languageOptions: { globals: globals.browser } },
  { files: ["www/worker/**/*.js"], languageOptions: { globals: globals.worker } },
  // Tests run in Node, and send some of their functions to the browser.
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
