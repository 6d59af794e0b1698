// Run from the repository root with `--config`, so that the scripts in `templates/` and `assets/` are linted too.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "fuzz/", "site/", ".venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["templates/*.js", "assets/*.js"],
    // Modules do not load from `file://`.
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { "no-implicit-globals": "error", strict: ["error", "function"] },
  },
  {
    files: ["tests/browser/**/*.js"],
    // Functions passed to `evaluate` run in the browser.
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
  },
];
