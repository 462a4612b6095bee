import { describeError, sharingRuns } from "@homeward/base";
import { hasSessions, type Workspaces } from "../../checkout/workspaces.ts";
import type { Files } from "../../machine/files.ts";
import type { NewSession, Session } from "../../store/session.ts";
import { applyChange, type ImportTarget, importChat, sessionForChat } from "./import-chat.ts";
import type { Chat, ChatsSource } from "./read-chat.ts";
import { type FolderScan, scanFolder } from "./scan-folder.ts";

/** What could not be read. */
export interface Unread {
  /** Sentences for people. Any makes the snapshot partial. */
  causes: string[];
  /** The sessions whose bindings are unknown, and which the snapshot therefore leaves out. */
  omit: ReadonlySet<string>;
}

/** Qwen Code's own bindings, copied into ours. Its files are only ever read. */
export interface Sidecars {
  sync(): Promise<Unread>;
  /** Keeps a session that a person deleted from being imported again. */
  dismiss(session: NewSession): void;
  /** The chat's session, stored if it is new. None if a person deleted it here. */
  sessionFor(source: ChatsSource, chat: Chat): Session | undefined;
}

interface SidecarsOptions extends ImportTarget {
  workspaces: Workspaces;
  files: Files;
  archive(session: Session): Promise<void>;
}

export function createSidecars(options: SidecarsOptions): Sidecars {
  const { store, imports, workspaces, files } = options;
  const fingerprintsByWorkspace = new Map<string, Map<string, string>>();
  let hasDroppedOptOuts = false;

  function sources(): ChatsSource[] {
    return workspaces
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
            (record) =>
              record.folder === folder && store.sessions.findByConversation(record.agentSessionId),
          )
          .map(({ agentSessionId }) => [agentSessionId, ""]),
      );
    fingerprintsByWorkspace.set(cwd, seen);
    return seen;
  }

  async function save(source: ChatsSource, { changed }: FolderScan): Promise<void> {
    if (changed.length === 0) return;
    store.transaction(() => {
      for (const { reading } of changed) {
        if (reading.kind === "active") importChat(options, source, reading.chat, reading.prs);
      }
    });
    for (const { id, reading, fingerprint } of changed) {
      if (reading.kind !== "active") await archive(source, id);
      seenIn(source).set(id, fingerprint);
    }
  }

  async function archive({ cwd }: ChatsSource, agentSessionId: string): Promise<void> {
    const record = imports.find(agentSessionId);
    const session = store.sessions.findByConversation(agentSessionId);
    if (record === undefined || record.hasLeft || session?.workspaceCwd !== cwd || session.archived)
      return;
    await options.archive(session);
    imports.put({ ...record, hasLeft: true });
  }

  /** Taking `sidecars` out of the config takes its bindings out too. */
  function dropOptOuts(): void {
    const folders = new Set(workspaces.list().map(({ sidecars }) => sidecars));
    for (const record of imports.list()) {
      const session = store.sessions.findByConversation(record.agentSessionId);
      if (folders.has(record.folder) || record.prs.length === 0 || session === undefined) continue;
      store.transaction(() => {
        applyChange(store, session.id, record.prs, []);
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
        await save(source, scan);
        for (const { id } of scan.failures)
          omit.add(store.sessions.findByConversation(id)?.id ?? id);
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
    const folder = workspaces.find(workspaceCwd)?.sidecars;
    if (folder !== undefined) imports.put({ agentSessionId, folder, prs: [], hasLeft: false });
  }

  return {
    sync: sharingRuns(sync),
    dismiss,
    sessionFor: (source, chat) => sessionForChat(options, source, chat),
  };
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
