// Shows refused commits and a finished task, through real git.
import { play } from "./demo/story.mjs";

const hasColour = Boolean(process.stdout.isTTY) && !process.env.NO_COLOR;
const paint = (code, text) => (hasColour ? `\x1b[${code}m${text}\x1b[0m` : text);

try {
  for (const { story, command, output } of play(hasColour))
    console.log(`\n${paint(36, `# ${story}`)}\n${paint(1, `$ ${command}`)}\n${output}`);
} catch (error) {
  console.error(`\nThe demo failed: ${error.message}`);
  process.exitCode = 1;
}
