import js from "@eslint/js";
import globals from "globals";

// id3core/render/scripts.py joins the modules, and reads only these forms of import and export.
const UNJOINABLE = [
  "ImportDeclaration[source.value=/^[^.]/]",
  "ImportDeclaration[specifiers.length=0]",
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportExpression",
  "ExportDefaultDeclaration",
  "ExportAllDeclaration",
  "ExportSpecifier",
  "ExportNamedDeclaration > VariableDeclaration[kind!=const]",
];

export default [
  { ignores: ["**/*.js", ".venv"] }, // the plain scripts are older than these checks
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["id3core/**/*.mjs", "pages/**/*.mjs"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-syntax": ["error", ...UNJOINABLE] },
  },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: globals.node } },
];
