import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { MAX_FILE_BYTES, tooLarge } from "../base/limits.js";
import { unwatched } from "../base/values.js";
import { git, gitFailed, startGit } from "./run.js";

export interface GitObject {
  id: string;
  type: string;
  bytes: Buffer;
}

interface Request {
  label: string;
  resolve(object: GitObject | undefined): void;
  reject(error: Error): void;
}

const NEWLINE = 0x0a;

/** Reads objects through one `git cat-file --batch`. Requests made together share a round trip. */
export class Objects {
  readonly #root: string;
  readonly #waiting: Request[] = [];
  readonly #prefetched = new Map<string, Promise<GitObject | undefined>>();
  #process: ChildProcessWithoutNullStreams | undefined;
  #failure: Error | undefined;
  #header = "";
  /** The object being received; one past the size limit has no `object` and is dropped. */
  #body: { object?: GitObject; size: number; received: number } | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** `name` is an id or `<commit>:<path>`; `label` names it in an error. */
  read(name: string, label = name): Promise<GitObject | undefined> {
    const prefetched = this.#prefetched.get(name);
    this.#prefetched.delete(name);
    if (prefetched) return prefetched;
    if (/[\n\r]/.test(name)) return Promise.resolve(undefined);
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ label, resolve, reject });
      this.#process ??= this.#start();
      this.#process.stdin.write(`${name}\n`);
    });
  }

  readTextSync(id: string): string {
    return git(this.#root, ["cat-file", "blob", id]);
  }

  /** Lets git work on these blobs while we work on others. */
  prefetch(blobs: readonly { id: string; path: string }[]): void {
    this.#process?.stdin.cork();
    for (const { id, path } of blobs) this.#prefetched.set(id, unwatched(this.read(id, path)));
    this.#process?.stdin.uncork();
  }

  forget(name: string): void {
    this.#prefetched.delete(name);
  }

  /** Put off, as the program exits first and is spared the work. */
  close(): void {
    const child = this.#process;
    if (!child) return;
    setImmediate(() => {
      child.stdin.destroy();
      child.stdout.destroy();
    });
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = startGit(this.#root, ["cat-file", "--batch"]);
    let complaint = "";
    const fail = (cause: Error | string) => {
      this.#failure ??= gitFailed("cat-file", cause);
      for (const request of this.#waiting.splice(0)) request.reject(this.#failure);
    };
    child.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      complaint += chunk;
    });
    // A broken pipe means that git has ended, and "close" reports why.
    child.stdin.on("error", () => {});
    child.on("error", fail).on("close", (_, signal) => {
      // Ctrl-C ends it too, while we may go on to tidy up.
      if (signal && this.#waiting.length === 0) this.#process = undefined;
      else fail(complaint);
    });
    return child;
  }

  #receive(chunk: Buffer): void {
    let at = 0;
    while (at < chunk.length) {
      const body = this.#body;
      if (!body) {
        const end = chunk.indexOf(NEWLINE, at);
        this.#header += chunk.toString("latin1", at, end < 0 ? chunk.length : end);
        if (end < 0) return;
        at = end + 1;
        this.#begin();
        continue;
      }
      // A line break follows the content.
      const length = Math.min(chunk.length - at, body.size + 1 - body.received);
      if (body.object) chunk.copy(body.object.bytes, body.received, at, at + length);
      at += length;
      body.received += length;
      if (body.received <= body.size) return;
      this.#body = undefined;
      if (body.object) this.#waiting.shift()?.resolve(body.object);
    }
  }

  #begin(): void {
    const [, id, type = "", digits] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(this.#header) ?? [];
    const size = Number(digits);
    this.#header = "";
    if (id === undefined) {
      this.#waiting.shift()?.resolve(undefined);
    } else if (size > MAX_FILE_BYTES) {
      const request = this.#waiting.shift();
      request?.reject(tooLarge(request.label, MAX_FILE_BYTES));
      this.#body = { size, received: 0 };
    } else {
      this.#body = { object: { id, type, bytes: Buffer.allocUnsafe(size) }, size, received: 0 };
    }
  }
}
