import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DAY_MS, HOUR_MS } from "@homeward/base";
import type { Person } from "../../channel-tests/index.ts";

export const GROUP = "cidGroup/80y1V5==";
export const SELF = { id: "DSelf", name: "Own Account" };
const PROFILE = "dingcorp:0400";

/**
 * The program hands its environment and arguments to this process, and prints what it is told to.
 * It is a shell script because the tests start it a thousand times. Like dws, it ends with its input.
 */
const program = (port: number) => `#!/usr/bin/env bash
[[ $* == *"event consume"* ]] && read -t 0 && exit 0
exec 3<>/dev/tcp/127.0.0.1/${port}
printf '%s\\0' $# "$DWS_CONFIG_DIR,$OTHER_TOKEN" "$@" >&3
while IFS= read -r line <&3; do
  case $line in
    o*) printf '%s\\n' "\${line:1}" ;;
    e*) printf '%s\\n' "\${line:1}" >&2 ;;
    *) exit "\${line:1}" ;;
  esac
done
exit 5
`;

interface Said {
  id: string;
  conversationId: string;
  person: Person;
  content: string;
  atMs: number;
  kind: "direct" | "mention" | "group";
  quoted?: string;
  forwarded?: string;
}

type Ending = { out: object } | { error: object; code: number };

const shanghai = (timeMs: number) =>
  new Date(timeMs + 8 * HOUR_MS).toISOString().slice(0, 19).replace("T", " ");
const fromShanghai = (time: string) => Date.parse(`${time.replace(" ", "T")}+08:00`);
const result = (value: unknown): Ending => ({ out: { success: true, result: value } });
const failure = (code: number, message: string, more = {}): Ending => ({
  code,
  error: { code, message, ...more },
});

/** A `dws` program, with DingTalk behind it. */
export async function startDws(now: () => number) {
  const said: Said[] = [];
  const sent: { to: string; text: string; uuid?: string | undefined; atMs: number }[] = [];
  const calls: { args: string[]; environment: string }[] = [];
  const reactions: string[] = [];
  const todos: Record<string, unknown>[] = [];
  const consumers = new Map<Socket, { key: string; group: string | undefined }>();
  const sockets = new Set<Socket>();
  const state = {
    version: "v1.0.57",
    isLoggedIn: true,
    /** Fails one send, after which dws has renewed it. */
    isTokenStale: false,
    isInContacts: true,
    /** Whether the stream brings what is said. */
    streams: true,
    limitNextForMs: 0,
    loses: undefined as "answer" | "send" | undefined,
    consumeFault: undefined as object | undefined,
  };

  function stream({ id, conversationId, person, content, atMs, kind, quoted, forwarded }: Said) {
    for (const [socket, { key, group }] of state.streams ? consumers : []) {
      const hears = {
        o2o_all: kind === "direct",
        at: kind === "mention",
        group_all: kind !== "direct",
        group: group === conversationId,
      };
      const event = {
        type: `user_im_message_receive_${key}`,
        message_id: id,
        conversation_id: conversationId,
        sender: person.name,
        sender_open_dingtalk_id: person.id,
        content,
        create_time: shanghai(atMs),
        event_time: now(),
        quoted_message: quoted && { content: quoted },
        forward_messages: forwarded && [{ sender: "Reviewer", content: forwarded }],
      };
      // The compact format may wrap an event.
      const line = key === "at" ? { data: JSON.stringify(event) } : event;
      if (hears[key as keyof typeof hears]) socket.write(`o${JSON.stringify(line)}\n`);
    }
  }

  function say(person: Person, text: string, where = "direct", more: Partial<Said> = {}) {
    const kind = where === "direct" ? "direct" : "mention";
    said.push({
      id: `msg${said.length}==`,
      conversationId: kind === "direct" ? `cid${person.id}` : GROUP,
      content: kind === "direct" ? text : `@${SELF.name}(Own) ${text}`,
      ...{ person, kind, atMs: now() },
      ...more,
    });
    stream(said.at(-1)!);
  }

  function history(flag: (name: string) => string, isMentions: boolean): Ending {
    const [start, end] = [fromShanghai(flag("start")), fromShanghai(flag("end"))];
    if (!(start < end)) return failure(3, "--end must be after --start");
    const all = said
      .filter(
        ({ atMs, kind }) => atMs >= start && atMs <= end && (!isMentions || kind === "mention"),
      )
      .sort((a, b) => Math.floor(b.atMs / 1000) - Math.floor(a.atMs / 1000));
    const next = Number(flag("cursor")) + Number(flag("limit"));
    const page = all.slice(Number(flag("cursor")), next);
    const chats = Map.groupBy(page, ({ conversationId }) => conversationId);
    const conversationMessagesList = [...chats.values()].map((messages) => ({
      singleChat: messages[0]?.kind === "direct",
      messages: messages.map((message) => ({
        openMessageId: message.id,
        openConversationId: message.conversationId,
        sender: message.person.name,
        senderOpenDingTalkId: message.person.id,
        content: message.content,
        createTime: shanghai(message.atMs),
        quotedMessage: message.quoted && { content: message.quoted },
      })),
    }));
    if (page.length === 0) return result({ hasMore: false });
    return result({ conversationMessagesList, hasMore: next < all.length, nextCursor: `${next}` });
  }

  function post(to: string, text: string, uuid?: string): Ending {
    if (/^@|^-$/.test(text)) return failure(3, "It would be read from a file, or from the input.");
    const { limitNextForMs, loses, isTokenStale } = state;
    Object.assign(state, { limitNextForMs: 0, loses: undefined, isTokenStale: false });
    if (isTokenStale) return failure(2, "the token has expired");
    if (limitNextForMs > 0) {
      return failure(1, "rate limited", {
        retryable: true,
        retry_after_seconds: limitNextForMs / 1000,
      });
    }
    const isKnown = uuid && sent.some((each) => each.uuid === uuid && each.atMs > now() - DAY_MS);
    if (!isKnown && loses !== "send") {
      sent.push({ to, text, uuid, atMs: now() });
      if (uuid && to !== GROUP) say(SELF, text, "direct", { conversationId: `cid${to}` });
    }
    return loses ? failure(1, "connection reset") : result({ openTaskId: "1" });
  }

  function run(words: string, flag: (name: string) => string): Ending {
    if (words === "version") return { out: { version: state.version } };
    if (words === "profile list") {
      const other = { profile: "othercorp:1", corpId: "othercorp", isCurrent: false };
      return {
        out: { profiles: [other, { profile: PROFILE, corpId: "dingcorp", isCurrent: true }] },
      };
    }
    const isLoggedIn = state.isLoggedIn && flag("profile") === PROFILE;
    if (words === "auth status") {
      return { out: { authenticated: isLoggedIn, user_id: "0400", user_name: SELF.name } };
    }
    if (!isLoggedIn) return failure(2, "the token has expired", { retryable: false });
    switch (words) {
      case "contact user search":
        return result([
          { userId: "0499", openDingTalkId: "DNamesake" },
          ...(state.isInContacts ? [{ userId: "0400", openDingTalkId: SELF.id }] : []),
        ]);
      case "chat message list-all":
      case "chat message list-mentions":
        return history(flag, words.endsWith("mentions"));
      case "chat message send":
        return post(flag("group") || flag("open-dingtalk-id"), flag("text"), flag("uuid"));
      case "chat message add-emoji":
      case "chat message remove-emoji":
        reactions.push(`${words.split(" ")[2]} ${flag("emoji")} ${flag("msg-id")}`);
        return result({});
      case "doc read":
        return result({ markdown: `# Document ${flag("node")}` });
      case "doc comment reply":
        return post(`${flag("node")}#${flag("comment-key")}`, flag("content"));
      case "todo task list": {
        const end = Number(flag("page")) * Number(flag("size"));
        const todoCards = todos.slice(end - Number(flag("size")), end);
        return result({ todoCards, hasMore: end < todos.length });
      }
      case "todo task get":
        return result({ todoDetailModel: todos.find(({ taskId }) => taskId === flag("task-id")) });
      case "todo comment add":
        return post(flag("task-id"), flag("content"));
      default:
        return failure(3, `unknown command "${words}"`);
    }
  }

  function serve(socket: Socket, environment: string, args: string[]) {
    calls.push({ args, environment });
    const flag = (name: string) =>
      args.includes(`--${name}`) ? args[args.indexOf(`--${name}`) + 1]! : "";
    const command = args[0] === "--profile" ? args.slice(2) : args;
    const words = command
      .slice(
        0,
        command.findIndex((arg) => arg.startsWith("--")),
      )
      .join(" ");
    const key = /^event consume user_im_message_receive_(\w+)$/.exec(words)?.[1];
    if (key && !state.consumeFault) {
      consumers.set(socket, { key, group: flag("group") });
      return void socket.write(`e[event] ready event_key=${key} bus_pid=1\n`);
    }
    const ending = key ? failure(1, "cannot subscribe", state.consumeFault) : run(words, flag);
    if ("out" in ending) return void socket.end(`o${JSON.stringify(ending.out)}\nx0\n`);
    const complaint = `connecting\n${JSON.stringify({ error: ending.error }, null, 2)}`;
    socket.end(`${complaint.replace(/^/gm, "e")}\nx${ending.code}\n`);
  }

  const server = createServer((socket) => {
    let request = "";
    sockets.add(socket);
    socket.on("error", () => {});
    socket.on("close", () => [sockets, consumers].map((all) => all.delete(socket)));
    socket.setEncoding("utf8").on("data", (chunk) => {
      request += chunk;
      const [count, environment = "", ...args] = request.split("\0").slice(0, -1);
      if (args.length === Number(count)) serve(socket, environment, args);
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const folder = mkdtempSync(join(tmpdir(), "homeward-test-"));
  const command = join(folder, "dws");
  writeFileSync(command, program((server.address() as AddressInfo).port), { mode: 0o755 });

  return {
    config: { type: "dws", command },
    ...{ sent, calls, reactions, todos, consumers, state, say },
    redeliver: () => stream(said.findLast(({ person }) => person !== SELF)!),
    dropStreams() {
      for (const socket of consumers.keys()) socket.end("eError: source lost\nx1\n");
      consumers.clear();
    },
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
