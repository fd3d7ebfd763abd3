import type { UserConfig } from "@commitlint/types";
import dtask from "dtask-lint/commitlint";

// `extends: ["dtask-lint/commitlint"]` cannot work, as commitlint puts a prefix before such names.
const config: UserConfig = { ...dtask };

export default config;
