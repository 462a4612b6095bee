import { describeError } from "@homeward/base";
import { Hono } from "hono";
import { copyDatabases, type Databases } from "../home/databases.ts";
import type { Home } from "../home/home-folder.ts";

/** Only the process that holds the databases can read them. Whoever mounts this checks the token. */
export function backupRoute(home: Home, databases: Databases): Hono {
  return new Hono().post("/backup", (c) => {
    try {
      return c.json({ folder: copyDatabases(home, databases) });
    } catch (error) {
      return c.json({ error: describeError(error), code: "storage_unavailable" }, 503);
    }
  });
}
