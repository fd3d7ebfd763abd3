import { posix } from "node:path";
import { type Marks, withBlock, withoutBlock } from "../block.js";
import { hasFile, readText } from "../files.js";
import { editFile, type Setup } from "../setup.js";

const AGENTS = "AGENTS.md";
const CLAUDE_FILES = ["CLAUDE.md", ".claude/CLAUDE.md"];
const MARKS: Marks = ["<!-- dtask-lint: begin -->", "<!-- dtask-lint: end -->"];

/** Puts a section of Markdown where coding agents read it. */
export async function addAgentsSection(setup: Setup, section: string): Promise<void> {
  const { root } = setup;
  const isThere = (path: string) => hasFile(root, path);
  // The blank lines are as Prettier wants them.
  const write = (path: string, lines: string) =>
    editFile(setup, path, (text) => withBlock(path, text, `\n${lines}\n`, MARKS));
  const hasSection = (path: string) => /dtask-lint: begin -->\s*#/.test(readText(root, path) ?? "");
  const files = [AGENTS, ...CLAUDE_FILES];
  const home = files.find(hasSection) ?? files.find(isThere) ?? AGENTS;
  await write(home, section);

  // Claude Code reads AGENTS.md by itself only in recent versions, and only if no CLAUDE.md or CLAUDE.local.md exists.
  const importOf = (path: string) => `@${posix.relative(posix.dirname(path), home)}`;
  const leadsToSection = (path: string) =>
    hasSection(path) || readText(root, path)?.replaceAll("@./", "@").split(/\s+/).includes(importOf(path));
  if (CLAUDE_FILES.some(leadsToSection)) return;
  const claudeFile = CLAUDE_FILES.find(isThere) ?? "CLAUDE.md";
  await write(claudeFile, `${importOf(claudeFile)}\n`);
}

export async function removeAgentsSection(setup: Setup): Promise<void> {
  for (const path of [AGENTS, ...CLAUDE_FILES]) await editFile(setup, path, (text) => withoutBlock(path, text, MARKS));
}
