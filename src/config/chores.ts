const TEXT = "{,.md,.*.md,-*.md,_*.md,.mdx,.rst,.txt,.adoc}";

const IN_ANY_FOLDER = [
  `{README,Readme,readme}${TEXT}`,
  `{CHANGELOG,Changelog,changelog,CHANGES,HISTORY,NEWS,RELEASE_NOTES,RELEASE-NOTES}${TEXT}`,
  "{changes,history,news,History,release-notes,release_notes}.{md,rst,txt}",
  `{LICENSE,LICENCE,COPYING,NOTICE,LICENSE-MIT,LICENSE-APACHE}${TEXT}`,
  // Manifests
  "{package,composer,deno,jsr,lerna,manifest,plugin,marketplace,.release-please-manifest}.json",
  "{Cargo.toml,pyproject.toml,setup.py,setup.cfg,requirements*.txt,pom.xml,build.gradle,build.gradle.kts}",
  "{gradle.properties,pubspec.yaml,Chart.yaml,mix.exs,go.mod,Gemfile,version.txt,*.gemspec,*.podspec,*.csproj}",
  // Lock files
  "{*.lock,*.lockb,*.lockfile,*-lock.json,*.lock.json,*-lock.yaml,*.lock.hcl,npm-shrinkwrap.json,go.sum,Package.resolved}",
  ".gitignore",
];

/** The files that need no task: documents, release and CI files, and what `init` writes. */
export const DEFAULT_CHORES: readonly string[] = [
  ...IN_ANY_FOLDER.map((pattern) => `**/${pattern}`),
  "{docs,.changeset,VERSION}",
  "{.github,.gitlab,.gitlab-ci.yml,.circleci,.travis.yml,azure-pipelines.yml,bitbucket-pipelines.yml,Jenkinsfile}",
  "{dtask-lint.yaml,.dtask-lint,.gitattributes,AGENTS.md,CLAUDE.md,.claude/settings.json,.claude/CLAUDE.md}",
  "{**/.husky,.githooks,.lefthook,lefthook.yml,lefthook.yaml,.lefthook.yml,.pre-commit-config.yaml}",
];
