import { Refusal } from "../base/errors.js";
import { segments } from "../base/path-set.js";
import { folderOf, nameOf } from "../base/paths.js";
import type { TaskList } from "../model/task-list.js";

/** What commands call a list: its tag, where a file holds several, or else its folder. */
export function listName({ key, path }: TaskList): string {
  return key.slice(path.length + 1) || nameOf(folderOf(path)) || path;
}

/** By its name, by a path that leads to it, or by a part of its name that no other list has. */
export function listNamed<List extends TaskList>(lists: readonly List[], wanted: string): List {
  const names = segments(wanted);
  const tests = [
    (name: string) => name === wanted.normalize(),
    (name: string) => name === names.at(-1),
    (name: string) => name === names.at(-2),
    (name: string) => name.includes(wanted.normalize()),
  ];
  const found = tests
    .map((test) => lists.filter((list) => test(listName(list).normalize())))
    .find(({ length }) => length);
  if (found?.length === 1) return found[0] as List;
  throw Refusal.noSuch(found ? "single list" : "list", wanted, (found ?? lists).map(listName));
}
