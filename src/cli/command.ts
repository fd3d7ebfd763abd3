interface Command {
  /** Returns the exit code. */
  run(args: string[]): Promise<number>;
}

/** Commands by name. Each is loaded when it is called. */
export type Commands = Record<string, () => Promise<Command>>;
