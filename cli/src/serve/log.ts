import { describeError, type Log } from "@homeward/base";
import { printError } from "../terminal/print.ts";

/** One line an entry, on standard error: time, level, our message, and the fields as JSON. */
export const stderrLog: Log = {
  info: (fields, message) => writeLine("info", fields, message),
  warn: (fields, message) => writeLine("warn", fields, message),
  error: (fields, message) => writeLine("error", fields, message),
};

function writeLine(level: string, fields: Record<string, unknown>, message: string): void {
  const json = JSON.stringify(fields, (_key, value) =>
    value instanceof Error ? describeError(value) : value,
  );
  printError(`${new Date().toISOString()} ${level} ${message}${json === "{}" ? "" : ` ${json}`}`);
}
