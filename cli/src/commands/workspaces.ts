import { counted } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { absolutePath } from "../home/expand-path.ts";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";

export async function workspaces(options: HomeOptions & { remove?: string }): Promise<void> {
  const { client } = findDaemon(options);
  if (options.remove !== undefined) {
    const body = { cwd: absolutePath(options.remove) };
    const { cwd } = await unwrap(client.POST("/workspaces/remove", { body }));
    return print(`${cwd} is no longer a workspace. Its files are as they were.`);
  }
  const { workspaces } = await unwrap(client.GET("/workspaces"));
  const { sessions } = await unwrap(client.GET("/sessions"));
  const rows = workspaces.map(({ cwd, trusted }) => [
    cwd,
    counted(sessions.filter(({ workspaceCwd }) => workspaceCwd === cwd).length, "session"),
    trusted ? "" : "not trusted",
  ]);
  print(table(rows).join("\n") || "There are no workspaces. homeward run registers its directory.");
}
