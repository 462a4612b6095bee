import { describeError } from "@homeward/base";
import {
  getSessionIdAttachmentsRoute,
  postSessionIdAttachmentsRoute,
  postSessionIdShellRoute,
} from "@homeward/openapi";
import { Refusal } from "../refusal.ts";
import type { Api } from "./api.ts";

/** What a chat does in a session's directory, which may be on another machine than the chat. */
export function addChatRoutes(api: Api): void {
  api.openapi(postSessionIdAttachmentsRoute, async (c) => {
    const { store, workspaces, machine, clock } = c.env;
    const session = store.sessions.require(c.req.valid("param").id);
    const { name, data } = c.req.valid("json");
    try {
      await workspaces.checkDirectory(session);
      const file = { name, bytes: Buffer.from(data, "base64") };
      return c.json({ path: await machine.writePromptFile(session.cwd, file, clock.now()) }, 200);
    } catch (error) {
      throw new Refusal("file_not_written", `The file was not written: ${describeError(error)}`);
    }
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
