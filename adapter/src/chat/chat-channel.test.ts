import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { ASKS_TO_PUSH } from "../channel-tests/case.ts";
import { memoryChat, other, owner, stranger } from "./memory-platform.fixture.ts";
import type { OutgoingPart, SendResult } from "./outbox/part.ts";
import type { Link } from "./wire/link.ts";

const TALK = { thread: "team", mentioned: false };
const MENTION = { thread: "team" };

test.each([
  [{}, MENTION, true],
  [{}, TALK, false],
  [{ groupPolicy: "disabled" }, MENTION, false],
  [{ groupPolicy: "allowlist", groups: { team: {} } }, MENTION, true],
  [{ groupPolicy: "allowlist", groups: { "*": {} } }, MENTION, false],
  [{ groupPolicy: "allowlist" }, { thread: "constructor" }, false],
  [{ groupPolicy: "allowlist", groups: { team: {} } }, { thread: "topic", groupId: "team" }, true],
  [{ groups: { "*": { requireMention: false } } }, TALK, true],
  [{ groups: { "*": { requireMention: false }, team: { requireMention: true } } }, TALK, false],
  [{ dmPolicy: "disabled" }, {}, false],
])("with %j, a message with %j is heard: %s", async (config, fields, isHeard) => {
  const { receive } = await memoryChat(config);
  expect(receive(owner, "hello", fields)).toBe(isHeard);
});

test("a stranger who only talks in a group has not asked to be let in", async () => {
  const groups = { "*": { requireMention: false } };
  const { receive, status } = await memoryChat({ senderPolicy: "pairing", groups });
  expect(receive(stranger, "hello", TALK)).toBe(false);
  expect((await status()).waitingSenders).toEqual([]);
});

test("where ids are case-sensitive, neither allowedUsers nor an approval lets a lookalike in", async () => {
  const config = { senderPolicy: "pairing" };
  const { receive, request } = await memoryChat(config, { hasCaseSensitiveIds: true });
  const isHeard = (id: string) => receive({ id, name: "" }, "hello");
  expect(["Owner", "owner", "aBc"].map(isHeard)).toEqual([true, false, false]);

  expect(await request("/channels/allow", { sender: "aBc" })).toMatchObject({ sender: "aBc" });
  expect(["aBc", "abc"].map(isHeard)).toEqual([true, false]);
});

test("a socket that stays down needs the user after a minute, and no longer once it is back", async () => {
  const links: Link[] = [];
  let refusal: string | undefined;
  const { pass, request } = await memoryChat(
    {},
    {
      async connect(link) {
        if (refusal) throw new Error(refusal);
        links.push(link);
      },
    },
  );
  const needs = async () => JSON.stringify(await request("/channels/attention"));
  refusal = "The secret is wrong.";
  links[0]?.drop("Reset.");
  await pass(30 * SECOND_MS);
  expect(await needs()).not.toContain("connection is down");
  await pass(30 * SECOND_MS);
  expect(await needs()).toMatch(/connection is down.*The secret is wrong/);

  refusal = undefined;
  await pass(MINUTE_MS);
  expect(await needs()).not.toContain("connection is down");
});

test("storage outlasts a restart, and forgets what has lived its time", async () => {
  const { host, pass, restart } = await memoryChat();
  host().storage.set("cursor", "7");
  host().storage.set("brief", "x", MINUTE_MS);
  await restart();
  expect(["cursor", "brief"].map(host().storage.get)).toEqual(["7", "x"]);
  await pass(MINUTE_MS);
  expect(["cursor", "brief"].map(host().storage.get)).toEqual(["7", undefined]);
});

test("a platform is told when each turn begins, and how it ends", async () => {
  const signals: string[] = [];
  const { daemon, receive, until } = await memoryChat(
    {},
    { onTurn: async ({ messageId, state }) => void signals.push(`${messageId} ${state}`) },
  );
  daemon.scripts.push({ reply: "Done." }, { reply: "" }, { reply: "", keepsRunning: true });
  for (const text of ["one", "two", "three"]) receive(owner, text);
  await until("the third turn", () => daemon.prompts.length === 3);
  receive(owner, "/clear");
  await until("its end", () => signals.length === 6);
  expect(signals.join()).toBe("1 started,1 completed,2 started,2 silent,3 started,3 cancelled");
});

test("an unclear part is sent again under its id only while the platform remembers that id", async () => {
  const ids: string[] = [];
  async function send({ id }: { id: string }): Promise<SendResult> {
    ids.push(id);
    return { outcome: "unclear", reason: "Reset." };
  }
  const { pass, say, until } = await memoryChat({}, { send, dedupesForMs: MINUTE_MS });
  await say(owner, "hello");
  await until("a second try", () => ids.length === 2);
  for (const _ of [1, 2]) await pass(MINUTE_MS);
  expect(ids).toEqual([ids[0], ids[0]]);
});

test("a request whose card is refused comes as text, and a press from another chat does nothing", async () => {
  const values: string[] = [];
  const { daemon, host, say, see } = await memoryChat(
    {},
    {
      cards: {
        hasButtons: true,
        async post({ buttons }) {
          values.push(...buttons.map(({ value }) => value));
          return { outcome: "refused", reason: "No cards for this app." };
        },
      },
    },
  );
  daemon.scripts.push(ASKS_TO_PUSH);
  await say(owner, "push it");
  expect(await see("/approve req-123")).toMatch(/^\[default\] Permission/);

  const press = { value: values[0]!, senderId: owner.id, thread: owner.id };
  const presses = [
    { ...press, thread: "elsewhere" },
    { ...press, senderId: other.id },
    { ...press, value: press.value.replace("approve", "approve-always") },
    press,
    press,
  ];
  expect(presses.map((each) => host().press(each).accepted)).toEqual([
    false,
    false,
    false,
    true,
    false,
  ]);
  await see("Pushed.");
  expect(daemon.answers).toHaveLength(1);
});

test.each([
  ["refused", ["[default] Done."]],
  ["unclear", []],
] as const)(
  "a reply whose card's last update is %s is shown at most once",
  async (outcome, sent) => {
    const states: string[] = [];
    const { daemon, say, shown, until, pass } = await memoryChat(
      {},
      {
        cards: {
          hasButtons: false,
          streamEveryMs: 0,
          post: async ({ state }) => (states.push(state) && { outcome: "sent" }) as SendResult,
          update: async ({ state }) =>
            (states.push(state) && { outcome, reason: "No." }) as SendResult,
        },
      },
    );
    daemon.scripts.push({ reply: "Done.", keepsRunning: true });
    await say(owner, "hello");
    await until("the prompt", () => daemon.prompts.length);
    daemon.write("Do");
    await until("the card", () => states.length);
    daemon.finish();
    for (let polls = 0; polls < 5; polls++) await pass(MINUTE_MS);
    expect(new Set(states)).toEqual(new Set(["running", "completed"]));
    expect(shown()).toEqual(sent);
  },
);

test("of too many, too large or unreachable files the sender is told, and the rest still arrive", async () => {
  async function fetch({ ref }: { ref: string }) {
    if (ref === "gone") throw new Error("The link has expired.");
    return new Uint8Array(ref === "huge" ? 20 * 1024 * 1024 + 1 : 1);
  }
  const { daemon, receive, see } = await memoryChat({}, { media: { fetch } });
  const attach = (...refs: string[]) =>
    receive(owner, "", { attachments: refs.map((ref) => ({ kind: "file", name: ref, ref })) });
  attach("gone", "a");
  attach("huge");
  attach(..."bcdefg");
  for (const cause of ["link has expired", "20 MiB", "may have 5 files"]) {
    expect(await see(cause)).toMatch(/^\[default\] An attachment was not passed on/);
  }
  expect([...daemon.files.keys()].map((path) => path.at(-1)).join("")).toBe("abcdef");
});

test("a public channel without tasks passes files on too, and does not post the daemon's words", async () => {
  const media = { fetch: async () => new Uint8Array(1) };
  const chat = await memoryChat({ multiSession: false }, { isPublic: true, media });
  const { daemon, receive, see } = chat;
  const attach = () => receive(owner, "", { attachments: [{ kind: "file", ref: "a" }] });
  attach();
  await see("Done.");
  expect(daemon.files.size).toBe(1);

  const { fetch: serve } = daemon;
  const refusal = { code: "file_not_written", error: "/srv/private is not a folder." };
  daemon.fetch = async (request) =>
    request.url.endsWith("/attachments") ? Response.json(refusal, { status: 409 }) : serve(request);
  attach();
  expect(await see("not passed on")).not.toContain("/srv/private");
});

test("a sender in allowedUsers who is denied hears no followed session, and no notification", async () => {
  const told: string[] = [];
  async function send({ address, text }: OutgoingPart): Promise<SendResult> {
    told.push(`${address}: ${text}`);
    return { outcome: "sent" };
  }
  const chat = await memoryChat({ notifies: true }, { send, addressOf: (id) => id });
  const { daemon, receive, request, until } = chat;
  const sessionId = daemon.bind("https://github.com/acme/widgets/pull/1");
  receive(owner, "/session follow 1 pr");
  await until("the answer", () => told.length);
  await request("/channels/deny", { sender: owner.id });

  daemon.relay(sessionId, { reply: "Private work." });
  // No channel watches that pull request, which needs the user.
  await until("the notification", () => told.join().includes("other: "), 10 * SECOND_MS);
  expect(told.slice(1)).toEqual([expect.stringMatching(/^other: .*needs? you/)]);
});

test("a platform that connects from its own start, as one for 0.1.0 does, is not dialled again", async () => {
  let connections = 0;
  const connect = async () => void connections++;
  await memoryChat({}, { connect, start: connect });
  expect(connections).toBe(1);
});
