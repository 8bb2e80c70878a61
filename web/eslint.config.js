// Run from the repository's root, by `npm run lint` in this folder.
import js from "@eslint/js";
import globals from "globals";

const BOTS = ["bench/what_if.js", "examples/**/*.js", "starters/**/*.js", "tests/**/*.js"];

export default [
  { ignores: ["build/", "dist/", "**/node_modules/", "**/.*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: BOTS, languageOptions: { globals: globals.browser } },
  { files: BOTS, languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
