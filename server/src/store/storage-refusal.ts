import { describeError } from "@homeward/base";
import { Refusal } from "../refusal.ts";

export function storageRefusal(error: unknown): Refusal {
  const cause = describeError(error);
  const advice = /malformed|not a database/.test(cause)
    ? "It is damaged. Stop the daemon, and restore the file from a backup or move it away."
    : "Check that its home folder is writable and that the disk has room, then try again.";
  return new Refusal(
    "storage_unavailable",
    `The daemon cannot use its database (${cause}), so nothing was stored. ${advice}`,
  );
}
