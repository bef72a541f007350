import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".*/", "build/", "dist/", "runs/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Page text is never parsed as markup.",
        })),
      ],
    },
  },
  {
    // The report's view also serves pages that have no extension APIs.
    files: ["extension/**"],
    ignores: ["extension/report/**"],
    languageOptions: { globals: { chrome: "readonly" } },
  },
  {
    files: ["extension/report/**"],
    rules: { "no-restricted-imports": ["error", { patterns: ["../*"] }] },
  },
  { files: ["script/**"], languageOptions: { globals: globals.node } },
];
