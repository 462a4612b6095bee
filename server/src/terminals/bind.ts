import { isPrOfAny } from "@homeward/base";
import { findTerminalDialect } from "../agents/dialects/terminal/index.ts";
import type { PendingLookups } from "../bindings/pending-lookups.ts";
import {
  commandOf,
  type EndedCall,
  findCreatedPr,
  readCreateCall,
} from "../bindings/shell/created-pr.ts";
import { hasSessions, isWithin, type Workspaces } from "../checkout/workspaces.ts";
import type { Directories } from "../machine/files.ts";
import type { Machine } from "../machine/machine.ts";
import { isChannel, titleOf } from "../store/session.ts";
import type { Store } from "../store/store.ts";

export interface BindOptions {
  store: Store;
  workspaces: Workspaces;
  lookups: PendingLookups;
  machine: Machine;
  directories: Directories;
  /** Folders by their absolute paths, and repositories as `owner/name` or `owner/*`. */
  exclude: readonly string[];
}

interface Conversation {
  conversationId: string;
  agent: string;
  cwd: string;
  transcriptPath?: string | undefined;
}

/** Makes a conversation a session, and binds it, if this call opened a pull request. */
export async function bindCreatedPr(
  options: BindOptions,
  conversation: Conversation,
  call: EndedCall & { endedAt: number },
): Promise<void> {
  const { store, workspaces, lookups, machine, directories, exclude } = options;
  const { conversationId } = conversation;
  const known = store.sessions.findByConversation(conversationId);
  const cwd = await directories.resolve(conversation.cwd).catch(() => undefined);
  if (cwd === undefined || (known && isChannel(known))) return;
  const place = { agent: known?.agent ?? conversation.agent, cwd };
  const { script } = call.shell;
  if (commandOf(machine, place, { script, directory: "." }) === undefined) return;
  const directory = await directoryOf(machine, conversation, call);
  const checkout = commandOf(machine, place, { script, directory })?.cwd;
  // Git reads a repository's own config, so it is not run in one that may have no sessions.
  if (checkout === undefined || (await isBarred(options, [cwd, checkout]))) return;
  const read = await readCreateCall(machine, place, {
    ...call,
    shell: { ...call.shell, directory },
  });
  const links = read?.output.split("\n").filter((link) => !isPrOfAny(exclude, link)) ?? [];
  if (read === undefined || links.length === 0) return;

  // A report that waited for the daemon can come after the user has moved on.
  const left = (await machine.git.switches(checkout)).findLast(({ at }) => at > call.endedAt);
  const create = { ...read, output: links.join("\n"), branch: left ? left.from : read.branch };
  const pr = await findCreatedPr(machine, place, create).catch(() => "unanswered" as const);
  if (pr === undefined) return;

  const workspace =
    workspaces.around(cwd) ??
    (await workspaces.register((await machine.git.topFolder(cwd)) ?? cwd));
  const { branch } = create;
  const urls = pr === "unanswered" ? links : [pr.url];
  const { id } = store.transaction(() => {
    const session =
      store.sessions.findByConversation(conversationId) ??
      store.sessions.add({
        ...place,
        id: conversationId,
        agentSessionId: conversationId,
        history: "kept",
        sourceType: "default",
        workspaceCwd: workspace.cwd,
        title: titleOf(branch ?? ""),
      });
    const others =
      store.terminals.find(conversationId)?.branches.filter(({ url }) => !urls.includes(url)) ?? [];
    const added = branch === undefined ? [] : urls.map((url) => ({ url, cwd: checkout, branch }));
    store.terminals.update(conversationId, { branches: [...others, ...added] });
    if (session.branch === undefined) store.sessions.setCheckout(session.id, { branch });
    if (pr !== "unanswered") {
      const offer = { ...pr, boundAt: call.endedAt };
      store.bindings.bind(session.id, [offer], { automatic: true });
    }
    return session;
  });
  if (pr === "unanswered")
    await lookups.begin(id, { kind: "create", ...create }, { automatic: true });
}

async function directoryOf(
  { files }: Machine,
  { agent, transcriptPath }: Conversation,
  { shell: { script, directory = "." }, endedAt }: EndedCall & { endedAt: number },
): Promise<string> {
  if (transcriptPath === undefined) return directory;
  const workdir = await findTerminalDialect(agent)
    ?.findWorkdir?.(files, transcriptPath, { script, endedAt })
    .catch(() => undefined);
  return workdir || directory;
}

async function isBarred(
  { workspaces, directories, exclude }: BindOptions,
  places: string[],
): Promise<boolean> {
  const folders = await Promise.all(
    exclude
      .filter((entry) => entry.startsWith("/"))
      .map((path) => directories.resolve(path).catch(() => path)),
  );
  return places.some((place) => {
    const workspace = workspaces.around(place);
    return (
      (workspace && !hasSessions(workspace)) || folders.some((folder) => isWithin(folder, place))
    );
  });
}
