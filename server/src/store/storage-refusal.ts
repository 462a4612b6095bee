import { describeError } from "@homeward/base";
import { Refusal } from "../refusal.ts";

export function isStorageError(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "ERR_SQLITE_ERROR";
}

export function storageRefusal(error: unknown): Refusal {
  return new Refusal(
    "storage_unavailable",
    `The daemon cannot use its database (${describeError(error)}), so nothing was stored. ` +
      "Check that its home folder is writable and that the disk has room, then try again.",
  );
}
