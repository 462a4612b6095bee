/** The message is ours and fixed; anything that came from outside goes in `fields`. */
type WriteLine = (fields: Record<string, unknown>, message: string) => void;

/** A pino logger fits this shape. */
export interface Log {
  info: WriteLine;
  warn: WriteLine;
  error: WriteLine;
}

export const silentLog: Log = { info() {}, warn() {}, error() {} };

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
