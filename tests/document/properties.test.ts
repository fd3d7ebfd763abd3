import fc from "fast-check";
import { expect, test } from "vitest";
import { Source } from "../../src/base/source.js";
import { ParseError } from "../../src/document/document.js";
import { countKeys, outline } from "../../src/document/json-scan.js";
import { parseDocument } from "../../src/document/parse.js";
import { TOML } from "../../src/document/toml.js";
import { YAML } from "../../src/document/yaml.js";
import { doneEdges, withEdges } from "../../src/formats/dtask/edges.js";
import { readNamedLedger } from "../../src/formats/dtask/find.js";
import { overlay } from "../../src/snapshot/overlay.js";
import { holds } from "../support/property.js";

const read = async (path, text) => readNamedLedger(overlay(undefined, new Map([[path, text]])), path);
const clear = (ledger) => withEdges(ledger, { cleared: doneEdges(ledger), restored: [] });

// A list's text is made of its ids and the gaps around them; \0 marks where the list starts and ends.
const bracketed = (gap, mayTrail) => (ids) =>
  fc.tuple(fc.infiniteStream(gap), fc.boolean()).map(([gaps, trails]) => {
    const next = () => gaps.next().value;
    return ` \0[${ids.map((id) => next() + id + next()).join(",")}${mayTrail && trails && ids.length > 0 ? "," : ""}${next()}]\0`;
  });
const dashed = (ids) =>
  fc
    .tuple(
      fc.constantFrom("    ", "      "),
      fc.infiniteStream(fc.constantFrom("", " ", " # a - b, [c]", "\n    # - alone", "\n")),
    )
    .map(([indent, ends]) =>
      ids.length === 0
        ? " \0[]\0"
        : `\0${ends.next().value}${ids.map((id) => `\n${indent}- ${id}${ends.next().value}`).join("")}\0`,
    );
const spaces = ["", "", " ", "\n        ", "\t"];
const comments = [" # a, [b]\n        ", "\n        # c\n        "];

const SYNTAXES = {
  "task.json": {
    list: bracketed(fc.constantFrom(...spaces), false),
    file: (tasks) =>
      `{"n": 1e3, "tasks": [${tasks.map(({ id, status, list }) => `\n\t{"title": "中\\u6587 \\"blocked_by\\": [1] 😀", "blocked_by":${list}, "id": ${id}, "status": "${status}"}`)}]}`,
  },
  "task.yaml": {
    list: (ids) => fc.oneof(bracketed(fc.constantFrom(...spaces.slice(0, 4), ...comments), true)(ids), dashed(ids)),
    file: (tasks) =>
      `# top\ntasks:${tasks.map(({ id, status, list }) => `\n  - title: |\n      - 1 中文 😀\n    id: ${id}\n    status: ${status}\n    blocked_by:${list}`).join("")}`,
  },
  "task.toml": {
    list: bracketed(fc.constantFrom(...spaces, ...comments), true),
    file: (tasks) =>
      tasks
        .map(
          ({ id, status, list }) =>
            `[[tasks]] # t\ntitle = '''\nblocked_by = [1] 中文 😀'''\nblocked_by =${list}\nid = ${id}\nstatus = "${status}"\n`,
        )
        .join("\n"),
  },
};

const ledgerText = ({ list, file }) =>
  fc
    .array(
      fc.tuple(
        fc.constantFrom("Done", "InSpec"),
        fc.array(fc.integer({ min: 1, max: 5 }), { maxLength: 4 }).chain(list),
      ),
      { minLength: 1, maxLength: 5 },
    )
    .map((tasks) => file(tasks.map(([status, text], index) => ({ id: index + 1, status, list: text }))));
const saved = (text, bom, crlf) => (bom ? "\ufeff" : "") + (crlf ? text.replaceAll("\n", "\r\n") : text);
const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

test.each(Object.keys(SYNTAXES))(
  "auto-clear of %s changes only ids and their separators, once and for all, and can be undone",
  async (path) => {
    await holds(
      fc.asyncProperty(ledgerText(SYNTAXES[path]), fc.boolean(), fc.boolean(), async (plain, bom, crlf) => {
        const marked = saved(plain, bom, crlf);
        const before = await read(path, marked.replaceAll("\0", ""));
        fc.pre(before.isWhole);
        const text = clear(before);
        const after = await read(path, text);

        const open = before.tasks.map(({ data }) => ({
          ...data,
          blocked_by: data.blocked_by.filter((id) => before.statusOf(String(id)) !== "Done"),
        }));
        expect(after.tasks.map(({ data }) => data)).toEqual(open);
        const commentsIn = (list) => list.match(/#[^\r\n]*/g) ?? [];
        const separators = "[\\s\\d,[\\]-]*";
        const pattern = marked
          .split("\0")
          .map((part, index) =>
            index % 2 ? ["", ...commentsIn(part).map(escaped), ""].join(separators) : escaped(part),
          );
        expect(text).toMatch(new RegExp(`^${pattern.join("")}$`));
        if (crlf) expect(text).not.toMatch(/(?<!\r)\n|\r(?!\n)/);
        expect(clear(after)).toBe(text);

        const restored = await read(path, withEdges(after, { cleared: [], restored: doneEdges(before) }));
        expect(restored.tasks.map(({ blockedBy }) => blockedBy.toSorted())).toEqual(
          before.tasks.map(({ blockedBy }) => blockedBy.toSorted()),
        );
      }),
    );
  },
);

test.each(Object.keys(SYNTAXES))(
  "reusing an earlier version of %s gives what a parse of the whole file gives, whatever the edit",
  async (path) => {
    const insertions = [
      "",
      "",
      "1",
      ",",
      " ",
      "\n",
      '"',
      "\\",
      "}",
      "{}",
      "]",
      ',{"id": 9}',
      '"id": 1, ',
      "é",
      "- ",
      "\n  - id: 9",
      "\nx: 1",
      "'''",
      "\n[[tasks]]\n",
      "\n[other]\n",
      "\n[tasks.more]\n",
      "&a ",
      "*a",
      "#",
      "\n---\n",
    ];
    const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom(...insertions));
    const summary = (document) =>
      document instanceof ParseError
        ? [document.message, document.offset]
        : [document.value, [0, 1, 4].map((index) => document.nodeAt(["tasks", index, "id"]))];
    const parseWhole = async (source) => {
      try {
        return await ({ "task.yaml": YAML, "task.toml": TOML }[path]?.parseWhole ?? parseDocument)(source);
      } catch (fault) {
        return fault;
      }
    };
    await holds(
      fc.asyncProperty(
        ledgerText(SYNTAXES[path]),
        fc.array(edit, { minLength: 1, maxLength: 2 }),
        async (marked, edits) => {
          const text = marked.replaceAll("\0", "");
          const previous = await parseDocument(new Source(path, text), { listKey: "tasks" });
          fc.pre(!(previous instanceof ParseError));
          const edited = edits.reduce(
            (now, [at, cut, added]) =>
              now.slice(0, at % (now.length + 1)) + added + now.slice((at % (now.length + 1)) + cut),
            text,
          );
          const source = new Source(path, edited);
          expect(summary(await parseDocument(source, { listKey: "tasks", previous }))).toEqual(
            summary(await parseWhole(source)),
          );
        },
      ),
      600,
    );
  },
);

test("the outline of JSON counts its keys and finds its tasks, whatever its strings hold", () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\:{}[], \na', "tasks"), maxLength: 4 });
  const member = fc.oneof(text, fc.array(text, { maxLength: 80, size: "max" }), fc.dictionary(text, text));
  const tasks = fc.array(fc.dictionary(text, member, { maxKeys: 3 }), { maxLength: 3 });
  holds(
    fc.property(tasks, tasks, fc.constantFrom(0, 2), (own, others, indent) => {
      const value = { 'my "tasks': others, note: "tasks", more: others, tasks: own };
      const json = JSON.stringify(value, null, indent);
      const { keys, bounds, end } = outline(json, "task.json", 0, { listKey: "tasks" });
      expect([keys, end, bounds.length]).toEqual([countKeys(value), json.length, own.length * 2]);
      // As text: Node 24's JSON.parse can take one key with an escape for another.
      const unindented = (written) => written.replace(/\n */g, "");
      for (const [index, task] of own.entries()) {
        const found = json.slice(bounds[index * 2], bounds[index * 2 + 1]);
        expect(unindented(found)).toBe(unindented(JSON.stringify(task, null, indent)));
      }
    }),
  );
});
