// Draws docs/demo.svg from the demo's real output: npm run demo:svg
import { mkdirSync, writeFileSync } from "node:fs";
import { play } from "./story.mjs";

const SCENES = ["red tests", "done", "message"];
const [COLUMNS, FONT, CELL, LINE, MARGIN] = [100, 13, 7.8, 17, 14];
const STYLES = {
  1: 'font-weight="bold" fill="#ffffff"',
  2: 'fill="#9198a1"',
  31: 'fill="#ff7b72"',
  32: 'fill="#56d364"',
  33: 'fill="#e3b341"',
  36: 'fill="#79c0ff"',
};
const ESCAPE = "\x1b[";

const lengthOf = (pieces) => pieces.reduce((sum, [, text]) => sum + text.length, 0);
const asText = (text) => text.replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);

/** A line of terminal output as pairs of a colour code and text. */
function piecesOf(line) {
  return `0m${line}`.split(ESCAPE).map((part) => /^(\d*)m(.*)/.exec(part).slice(1));
}

/** Breaks a long line between words, as a picture cannot scroll. */
function wrapped(pieces) {
  const lines = [[]];
  for (const [code, text] of pieces) {
    for (const word of text.match(/ *[^ ]+| +/g) ?? []) {
      if (lengthOf(lines.at(-1)) + word.length > COLUMNS) lines.push([["", " "]]);
      const last = lines.at(-1).at(-1);
      if (last?.[0] === code) last[1] += word;
      else lines.at(-1).push([code, word]);
    }
  }
  return lines;
}

const lines = [...play(true)]
  .filter(({ name }) => SCENES.includes(name))
  .flatMap(({ story, command, output }) => [
    "",
    `${ESCAPE}36m# ${story}`,
    `${ESCAPE}1m$ ${command}`,
    ...output.split("\n"),
  ])
  .slice(1)
  .map(piecesOf)
  .flatMap(wrapped);

const rows = [];
let y = MARGIN;
for (const pieces of lines) {
  const spans = pieces.map(([code, text]) =>
    STYLES[code] ? `<tspan ${STYLES[code]}>${asText(text)}</tspan>` : asText(text),
  );
  y += spans.length > 0 ? LINE : LINE / 2;
  if (spans.length > 0) rows.push(`<text x="${MARGIN}" y="${y - 4}" xml:space="preserve">${spans.join("")}</text>`);
}
const [width, height] = [Math.ceil(COLUMNS * CELL) + 2 * MARGIN + 8, Math.ceil(y) + MARGIN];

mkdirSync("docs", { recursive: true });
writeFileSync(
  "docs/demo.svg",
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>dtask-lint refuses a commit whose tests are red, in spite of its typed evidence; then one command finishes the task</title>
<rect width="${width}" height="${height}" rx="8" fill="#161b22"/>
<g font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="${FONT}" fill="#d1d7e0">
${rows.join("\n")}
</g>
</svg>
`,
);
