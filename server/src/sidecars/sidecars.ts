import { describeError } from "@homeward/base";
import { sharingRuns } from "../automation/in-turn.ts";
import type { Core } from "../core.ts";
import type { Unread } from "../hooks.ts";
import type { Machine } from "../machine/machine.ts";
import { archiveSessions } from "../sessions/close-session.ts";
import type { NewSession } from "../sessions/session.ts";
import { hasSessions } from "../workspaces/workspaces.ts";
import { applyChange, findByConversation, importChat } from "./import-chat.ts";
import { createImportStore } from "./import-store.ts";
import type { ChatsSource } from "./read-chat.ts";
import { type FolderScan, scanFolder } from "./scan-folder.ts";

/** Qwen Code's own bindings, copied into ours. Its files are only ever read. */
interface Sidecars {
  sync(): Promise<Unread>;
  /** Keeps a session that a person deleted from being imported again. */
  dismiss(session: NewSession): void;
}

export function createSidecars(core: Core, { files }: Machine): Sidecars {
  const imports = createImportStore(core.database);
  const fingerprintsByWorkspace = new Map<string, Map<string, string>>();
  let hasDroppedOptOuts = false;

  function sources(): ChatsSource[] {
    return core.workspaces
      .list()
      .filter((workspace) => hasSessions(workspace) && workspace.unreadable === undefined)
      .flatMap(({ cwd, sidecars }) => (sidecars === undefined ? [] : [{ cwd, folder: sidecars }]));
  }

  /** After a start, all that was imported before has to be looked at once. */
  function seenIn({ cwd, folder }: ChatsSource): Map<string, string> {
    const seen =
      fingerprintsByWorkspace.get(cwd) ??
      new Map(
        imports
          .list()
          .filter(
            (record) => record.folder === folder && findByConversation(core, record.agentSessionId),
          )
          .map(({ agentSessionId }) => [agentSessionId, ""]),
      );
    fingerprintsByWorkspace.set(cwd, seen);
    return seen;
  }

  async function store(source: ChatsSource, { changed }: FolderScan): Promise<void> {
    if (changed.length === 0) return;
    core.database.transaction(() => {
      for (const { reading } of changed) {
        if (reading.kind === "active") importChat(core, source, reading.chat, reading.prs);
      }
    });
    for (const { id, reading, fingerprint } of changed) {
      if (reading.kind !== "active") await archive(source, id);
      seenIn(source).set(id, fingerprint);
    }
  }

  async function archive({ cwd }: ChatsSource, agentSessionId: string): Promise<void> {
    const record = imports.find(agentSessionId);
    const session = findByConversation(core, agentSessionId);
    if (record === undefined || record.hasLeft || session?.workspaceCwd !== cwd || session.archived)
      return;
    await archiveSessions(core, [session]);
    imports.put({ ...record, hasLeft: true });
  }

  /** Taking `sidecars` out of the config takes its bindings out too. */
  function dropOptOuts(): void {
    const folders = new Set(core.workspaces.list().map(({ sidecars }) => sidecars));
    for (const record of imports.list()) {
      const session = findByConversation(core, record.agentSessionId);
      if (folders.has(record.folder) || record.prs.length === 0 || session === undefined) continue;
      core.database.transaction(() => {
        applyChange(core, session.id, record.prs, []);
        imports.put({ ...record, prs: [] });
      });
    }
    hasDroppedOptOuts = true;
  }

  async function sync(): Promise<Unread> {
    if (!hasDroppedOptOuts) dropOptOuts();
    const causes: string[] = [];
    const omit = new Set<string>();
    for (const source of sources()) {
      try {
        const scan = await scanFolder(files, source, seenIn(source));
        await store(source, scan);
        for (const { id } of scan.failures) omit.add(findByConversation(core, id)?.id ?? id);
        causes.push(...describeFailures(source, scan));
      } catch (error) {
        const cause = describeError(error);
        causes.push(
          `The sidecars of ${source.cwd}, in ${source.folder}, cannot be read: ${cause}.`,
        );
      }
    }
    return { causes, omit };
  }

  function dismiss({ agentSessionId, workspaceCwd }: NewSession): void {
    const folder = core.workspaces.find(workspaceCwd)?.sidecars;
    if (folder !== undefined) imports.put({ agentSessionId, folder, prs: [], hasLeft: false });
  }

  return { sync: sharingRuns(sync), dismiss };
}

/** One sentence for a whole folder, however many of its sessions are unreadable. */
function describeFailures({ cwd, folder }: ChatsSource, { failures }: FolderScan): string[] {
  return failures
    .slice(0, 1)
    .map(
      ({ id, cause }) =>
        `Of Qwen Code's sessions in ${cwd}, ${failures.length} cannot be read. ` +
        `The first is ${id}: ${cause}. Mend or remove its files in ${folder}.`,
    );
}
