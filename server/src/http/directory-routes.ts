import { describeError } from "@homeward/base";
import {
  getSessionIdAttachmentsRoute,
  postSessionIdAttachmentsRoute,
  postSessionIdFilesRoute,
  postSessionIdShellRoute,
} from "@homeward/openapi";
import type { NamedBytes } from "../machine/prompt-files.ts";
import { Refusal } from "../refusal.ts";
import type { Api, Services } from "./api.ts";

/** What a channel does in a session's directory, which may be on another machine than its own. */
export function addDirectoryRoutes(api: Api): void {
  api.openapi(postSessionIdFilesRoute, async (c) => {
    const path = await writeFile(c.env, c.req.valid("param").id, c.req.valid("json").text);
    return c.json({ path }, 200);
  });

  api.openapi(postSessionIdAttachmentsRoute, async (c) => {
    const { name, data } = c.req.valid("json");
    const file = { name, bytes: Buffer.from(data, "base64") };
    return c.json({ path: await writeFile(c.env, c.req.valid("param").id, file) }, 200);
  });

  api.openapi(getSessionIdAttachmentsRoute, async (c) => {
    const { store, workspaces, machine } = c.env;
    const session = store.sessions.require(c.req.valid("param").id);
    try {
      await workspaces.checkDirectory(session);
      const { name, bytes } = await machine.readShareable(session.cwd, c.req.valid("query").path);
      return c.json({ name, data: bytes.toString("base64") }, 200);
    } catch (error) {
      throw new Refusal("file_not_shareable", describeError(error));
    }
  });

  api.openapi(postSessionIdShellRoute, async (c) => {
    const { store, workspaces, machine, features, stopping, log } = c.env;
    if (!features.includes("shell")) {
      const message = "This daemon runs no shell commands. allowShell: true in its config lets it.";
      throw new Refusal("shell_disabled", message);
    }
    const session = store.sessions.require(c.req.valid("param").id);
    await workspaces.checkDirectory(session);
    // The command itself may hold a secret.
    log.info({ sessionId: session.id }, "Running a shell command");
    const signal = AbortSignal.any([stopping, c.req.raw.signal]);
    return c.json(
      await machine.runShell({ ...c.req.valid("json"), cwd: session.cwd, signal }),
      200,
    );
  });
}

async function writeFile(
  { store, workspaces, machine, clock }: Services,
  sessionId: string,
  content: string | NamedBytes,
): Promise<string> {
  const session = store.sessions.require(sessionId);
  try {
    await workspaces.checkDirectory(session);
    return await machine.writePromptFile(session.cwd, content, clock.now());
  } catch (error) {
    throw new Refusal("file_not_written", `The file was not written: ${describeError(error)}`);
  }
}
