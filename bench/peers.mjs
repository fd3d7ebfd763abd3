// The tools that teams use today. They are installed outside the project, once.
import { execSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { PEERS, PROJECT, sh, writeFiles } from "./place.mjs";

const PACKAGES = ["@commitlint/cli@20", "husky@9", "lint-staged@16", "ajv-cli@5"];

export const COMMITLINT = "node_modules/.bin/commitlint";

function installPeers() {
  if (existsSync(join(PEERS, "node_modules/.package-lock.json"))) return;
  writeFiles(PEERS, { "package.json": "{}" });
  execSync(`npm install --ignore-scripts ${PACKAGES.join(" ")}`, { cwd: PEERS, stdio: ["ignore", 2, 2] });
}

// As near to our message rules as these tools get: the header's form and an Evidence line.
const COMMITLINT_CONFIG = `export default {
  parserPreset: { parserOpts: { headerPattern: /^\\[(Task#\\d+|Plan)\\] (.+)$/, headerCorrespondence: ["type", "subject"] } },
  plugins: [{ rules: { evidence: ({ raw }) => [!/- completed/.test(raw) || /^Evidence: L[1-3]/m.test(raw), "needs evidence"] } }],
  rules: { "type-empty": [2, "never"], "subject-empty": [2, "never"], evidence: [2, "always"] },
};`;

export function addCommitlint(repo) {
  installPeers();
  symlinkSync(join(PEERS, "node_modules"), join(repo, "node_modules"));
  writeFiles(repo, { "commitlint.config.mjs": COMMITLINT_CONFIG });
}

/** husky + lint-staged + ajv + commitlint, with no npx. ajv checks the ledger against our own JSON Schema. */
export function addFourToolStack(repo) {
  addCommitlint(repo);
  const { $schema, ...schema } = JSON.parse(readFileSync(join(PROJECT, "dist/ledger.schema.json"), "utf8"));
  writeFiles(repo, {
    "package.json": JSON.stringify({
      "lint-staged": { "task.json": "ajv validate --strict=false -s ledger.schema.json -d" },
    }),
    "ledger.schema.json": JSON.stringify(schema),
    ".husky/pre-commit": "lint-staged\n",
    ".husky/commit-msg": 'commitlint --edit "$1"\n',
  });
  sh(repo, 'node_modules/.bin/husky; git add -A; git commit -qnm "[Plan] Add the hooks"');
}
