import { join } from "node:path";
import { openDatabase } from "@homeward/base";

/** The distinct keys that a dead daemon left on disk, each with the turn that it admitted. */
export function countCommittedKeys(home: string): number {
  using database = openDatabase(join(home, "daemon.db"));
  const count = database.prepare(
    `SELECT count(DISTINCT key) AS keys FROM idempotency_keys AS used
     JOIN turns ON turns.session_id = used.session_id AND turns.id = used.prompt_id`,
  );
  return Number(count.get()?.keys);
}
