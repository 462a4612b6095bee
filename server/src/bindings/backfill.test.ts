import { expect, test } from "vitest";
import { qwenChat, sidecarPr } from "../testing/chats.fixture.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { prUrl, RELAYED } from "../testing/daemon.fixture.ts";

async function begin(origin?: string) {
  const daemon = await daemonInClone({ origin, sidecars: true });
  const backfill = async () => (await daemon.post("/sessions/backfill-prs")).body.workspaces[0];
  return { ...daemon, backfill, newChat: () => qwenChat(daemon) };
}

const worktree = (slug) => JSON.stringify({ slug, worktreeBranch: `worktree-${slug}` });

test("typed commands and pr-N worktrees are bound, and a second run changes nothing", async () => {
  const { github, newChat, backfill, get, snapshot } = await begin();
  github.open({ number: 7, state: "merged" });
  const chat = newChat()
    .type("/review 9")
    .type("/review #7")
    .write(".worktree.json", worktree("pr-9"));
  chat.record({
    type: "system",
    subtype: "slash_command",
    systemPayload: { rawCommand: "/review 8" },
  });
  newChat().type("What does this do?");

  expect(await backfill()).toMatchObject({
    scanned: 2,
    bound: 3,
    written: 1,
    alreadyBound: 0,
    ghAvailable: true,
  });
  expect((await get(`/session/${chat.id}`)).prs).toMatchObject([
    { number: 7, source: "review", state: "merged" },
    { number: 8, source: "review" },
    { number: 9, source: "worktree" },
  ]);
  expect((await get("/sessions")).sessions).toHaveLength(1);

  const before = await snapshot();
  expect(await backfill()).toMatchObject({ scanned: 2, bound: 0, written: 0, alreadyBound: 3 });
  expect(await snapshot()).toEqual(before);
});

test("an old session's binding is as old as the session, so that it wakes nobody", async () => {
  const { newChat, backfill, rowOf } = await begin();
  const chat = newChat().type("/review 7", {}, Date.parse("2026-01-01T00:00:00Z"));
  await backfill();
  expect((await rowOf(chat.id)).prs[0].boundAt).toBe("2026-01-01T00:00:00.000Z");
});

test("prose, recorded creates, branches, relayed text and channels' sessions are no source", async () => {
  const { github, newChat, backfill, post, turnOf, createSession, converse } = await begin();
  github.open({ number: 1, headBranch: "main" });
  const said = (text) => ({ type: "assistant", message: { parts: [{ text }] } });
  const chat = newChat()
    .record(said("/review 2"))
    .type(`gh pr create printed ${prUrl(3)}`)
    .bind();
  newChat().madeBy("channel").type("/review 4");
  await converse(await createSession({ sourceType: "channel" }), "/review 5");
  await backfill();
  await post(`/session/${chat.id}/resume`);
  await post(`/session/${chat.id}/prompt`, {
    prompt: [{ type: "text", text: "/review 6" }],
    _meta: RELAYED,
  });
  await turnOf("/review 6");
  chat.type("/review 6");

  expect(await backfill()).toMatchObject({ scanned: 1, bound: 0 });
});

test("a session of ours is bound once its workspace has the remote that it lacked", async () => {
  const { git, backfill, createSession, converse, urlsOf } = await begin();
  git("remote", "remove", "origin");
  const session = await createSession();
  await converse(session, "/review 7");
  await converse(session, `/review ${prUrl(8)}`);
  expect(await backfill()).toMatchObject({ bound: 0, unresolved: 1 });

  git("remote", "add", "origin", "git@github.com:acme/widgets.git");
  expect(await backfill()).toMatchObject({ bound: 2, unresolved: 0 });
  expect(await urlsOf(session.id)).toEqual([prUrl(7), prUrl(8)]);
});

test.each([
  ["the fork's parent", "acme/widgets", [prUrl(1), prUrl(2), prUrl(3, "maintainer/widgets")]],
  [
    "a stranger",
    "outsider/gears",
    [
      prUrl(1, "maintainer/widgets"),
      prUrl(2),
      prUrl(3, "maintainer/widgets"),
      prUrl(1, "outsider/gears"),
    ],
  ],
])("when gh's default is %s, a bare number never points at a stranger", async (_, base, urls) => {
  const { github, newChat, backfill, urlsOf } = await begin("maintainer/widgets");
  Object.assign(github, { base, parent: "acme/widgets" });
  const links = [
    prUrl(2),
    prUrl(3, "maintainer/widgets"),
    prUrl(1, "outsider/gears"),
    prUrl(4, "outsider/widgets"),
  ];
  const chat = newChat().type("/review 1");
  for (const link of links) chat.type(`/review ${link}`);

  await backfill();
  expect(await urlsOf(chat.id)).toEqual(urls);
});

test("a full list keeps what is stronger, is never downgraded, and settles after one run", async () => {
  const { newChat, backfill, get } = await begin();
  const chat = newChat().bind(sidecarPr(1, { source: "create" }), sidecarPr(50));
  for (let number = 1; number <= 12; number++) chat.type(`/review ${number}`);
  chat.write(".worktree.json", worktree("pr-99"));

  expect(await backfill()).toMatchObject({ bound: 8, alreadyBound: 1, overLimit: 4 });
  expect(await backfill()).toMatchObject({ bound: 0, written: 0, alreadyBound: 9, overLimit: 4 });
  const { prs } = await get(`/session/${chat.id}`);
  expect(prs.map(({ number }) => number)).toEqual([1, 50, 6, 7, 8, 9, 10, 11, 12, 99]);
  expect(prs[0].source).toBe("create");
});

test("what a person unbound stays unbound", async () => {
  const { newChat, backfill, post } = await begin();
  const chat = newChat().type("/review 7");
  await backfill();
  await post(`/session/${chat.id}/unbind`, { url: prUrl(7) });
  expect(await backfill()).toMatchObject({ bound: 0, written: 0 });
});

test("without gh it says so, and takes URLs from the remote", async () => {
  const { github, newChat, backfill, urlsOf } = await begin();
  github.isInstalled = false;
  const chat = newChat().type("/review 7");
  expect(await backfill()).toMatchObject({
    bound: 1,
    ghAvailable: false,
    ghError: expect.stringContaining("ENOENT"),
  });
  expect(await urlsOf(chat.id)).toEqual([prUrl(7)]);
});

test("an untrusted workspace is skipped, and a lost one is reported beside the others", async () => {
  const { cwd, root, crash, post } = await begin();
  const workspaces = [
    { cwd, trusted: true },
    { cwd: root, trusted: false },
    { cwd: `${root}/lost`, trusted: true },
  ];
  await crash({ workspaces });
  const answer = (await post("/sessions/backfill-prs")).body.workspaces;
  expect(answer.map(({ workspaceCwd, error }) => [workspaceCwd, error])).toEqual([
    [cwd, undefined],
    [`${root}/lost`, expect.stringContaining("could not be scanned")],
  ]);
});
