// Times shell lines. The clock runs inside bash, so that starting them from this large process is not counted.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ENV, WORK } from "./place.mjs";

const GNU_TIME = "/usr/bin/time";
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs a side once and checks its verdict. A side is `{ cwd, run, before?, code?, says? }`. */
function runOnce({ cwd, run, before = ":", code = 0, says = /^/ }, wrap = (line) => line) {
  const [log, clock] = [join(WORK, "output"), join(WORK, "clock")];
  const script = `set -e; { ${before}; } >/dev/null; set +e
start=$EPOCHREALTIME; { ${wrap(run)}; } >"${log}" 2>&1; code=$?; echo "$start $EPOCHREALTIME $code" >"${clock}"`;
  const { status, stderr } = spawnSync("bash", ["-c", script], { cwd, env: ENV, encoding: "utf8" });
  if (status !== 0) throw new Error(`preparing "${run}" failed:\n${stderr}`);
  const [start, end, actual] = readFileSync(clock, "utf8").split(" ").map(Number);
  const output = readFileSync(log, "utf8");
  if (actual !== code || !says.test(output))
    throw new Error(`"${run}" gave the wrong verdict (${actual}):\n${output.slice(-2000)}`);
  return (end - start) * 1000;
}

/** The warm-up run, which also gives the peak memory of the largest process in MB. */
function warmUp(side) {
  if (!existsSync(GNU_TIME) || process.platform !== "linux") return void runOnce(side);
  const file = join(WORK, "memory");
  runOnce(side, (line) => `${GNU_TIME} -f %M -o "${file}" bash -c '${line.replaceAll("'", "'\\''")}'`);
  return Number(readFileSync(file, "utf8").trim().split("\n").at(-1)) / 1024;
}

/**
 * Runs the sides in turn, `rounds` times, and prints each median. A side's `against` names another side and how to
 * compare with it: `{ within: 2 }` times its time, or `{ faster: 8 }` times faster.
 */
export function compare(title, usualRounds, sides) {
  const rounds = Number(process.env.BENCH_ROUNDS ?? usualRounds);
  const rows = Object.entries(sides);
  const memory = rows.map(([, side]) => warmUp(side));
  const times = new Map(rows.map(([name]) => [name, []]));
  for (let round = 0; round < rounds; round++) for (const [name, side] of rows) times.get(name).push(runOnce(side));

  console.log(`\n### ${title}\n\n| Work | Median of ${rounds} | Peak memory | Ratio | Target |\n|---|--:|--:|---|---|`);
  for (const [index, [name, { against = {} }]] of rows.entries()) {
    const time = median(times.get(name));
    const judged = Object.entries(against).map(([other, { within, faster }]) => {
      const ratio = time / median(times.get(other));
      if (faster !== undefined)
        return [
          `${(1 / ratio).toFixed(1)}× faster than ${other}`,
          faster && `${faster}×: ${1 / ratio >= faster ? "met" : "missed"}`,
        ];
      return [`${ratio.toFixed(2)}× ${other}`, within && `${within}×: ${ratio <= within ? "met" : "missed"}`];
    });
    const column = (at) =>
      judged
        .map((pair) => pair[at])
        .filter(Boolean)
        .join("; ");
    const peak = memory[index] ? `${Math.round(memory[index])} MB` : "";
    console.log(`| ${name} | ${Math.round(time).toLocaleString("en")} ms | ${peak} | ${column(0)} | ${column(1)} |`);
  }
}

const NODE = "`node -e 0`";
export const nodeStart = { [NODE]: { cwd: WORK, run: "node -e 0" } };
export const nearNode = (within) => ({ [NODE]: { within } });
