import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig(
    globalIgnores(["sdk", ".cache", "**/bin", "**/venv"]),
    js.configs.recommended,
    tseslint.configs.recommended,
);
