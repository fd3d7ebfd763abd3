/** The check itself could not be made (usage, config, git, a limit): exit 2, never a finding. */
export class CannotCheck extends Error {
  override name = "CannotCheck";
  /** What to do about it. */
  readonly fix: string | undefined;

  constructor(message: string, fix?: string) {
    super(message);
    this.fix = fix;
  }
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
