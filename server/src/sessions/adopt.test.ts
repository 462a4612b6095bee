import { expect, test } from "vitest";
import { AGENT_START_MS } from "../limits.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { prUrl } from "../testing/daemon.fixture.ts";

async function begin() {
  const daemon = await daemonInClone();
  daemon.git("switch", "--create", "fix");
  daemon.github.open({ number: 7, headBranch: "fix" });
  daemon.agents.conversations.add("from-the-terminal");
  const adopt = async (pr?: string, sessionId = "from-the-terminal") =>
    (await daemon.post("/sessions/adopt", { cwd: daemon.cwd, sessionId, bind: { pr } })).body;
  return { ...daemon, adopt };
}

test.each([
  undefined,
  "7",
  " #7 ",
  "Acme/Widgets#7",
  "https://me:secret@www.github.com/acme/widgets/pull/7/files?w=1",
])("a session is adopted as dormant, and bound to the PR named by %j", async (name) => {
  const { adopt, agents } = await begin();
  expect(await adopt(name)).toMatchObject({
    sessionId: "from-the-terminal",
    state: "dormant",
    branch: "fix",
    busy: false,
    prs: [{ url: prUrl(7), state: "open" }],
  });
  expect(agents.running.size).toBe(0);
});

test("handed over from another branch, it waits for its PR's branch", async () => {
  const { adopt, git } = await begin();
  git("switch", "main");
  expect(await adopt("7")).toMatchObject({ branch: "fix", busy: true });
});

test("it stays where it is when its PR's branch is not in this clone", async () => {
  const { adopt, github } = await begin();
  github.open({ number: 8, headBranch: "of-an-outsider" });
  expect(await adopt("8")).toMatchObject({ branch: "fix", busy: false });
});

test("adopting again makes no second session, and undoes an archive and an unbind", async () => {
  const { adopt, post, get } = await begin();
  const { sessionId } = await adopt();
  await post(`/session/${sessionId}/unbind`, { url: prUrl(7) });
  await post("/sessions/archive", { sessionIds: [sessionId] });
  await adopt();
  expect((await get("/sessions")).sessions).toMatchObject([
    { state: "dormant", prs: [{ number: 7 }] },
  ]);
});

test("without gh a number still works, and a bare branch says what to do", async () => {
  const { adopt, github } = await begin();
  github.isInstalled = false;
  expect((await adopt()).error).toMatch(/gh could not be started.*its number or its URL/s);
  expect((await adopt("7")).prs).toMatchObject([{ url: prUrl(7) }]);
});

test("nothing is stored when the session or the PR cannot be had", async () => {
  const { adopt, git, agents, get } = await begin();
  expect(await adopt("7", "mistyped")).toMatchObject({ code: "session_not_found" });
  expect((await adopt("77")).error).toContain(`no pull request at ${prUrl(77)}`);
  expect((await adopt("javascript:1")).error).toContain("names no pull request");
  git("switch", "main");
  expect((await adopt()).error).toContain("main has no open pull request");
  agents.start = "fails";
  expect(await adopt("7")).toMatchObject({ code: "agent_unavailable" });

  expect((await get("/sessions")).sessions).toEqual([]);
});

test("a channel's session cannot be adopted, and an agent with no list says so", async () => {
  const { adopt, createSession, get, cwd } = await begin();
  const ofChannel = await createSession({ sourceType: "channel" });
  expect((await adopt("7", ofChannel.id)).error).toContain("a channel's");
  expect(await get(`/sessions/adoptable?cwd=${encodeURIComponent(cwd)}`)).toMatchObject({
    code: "agent_unsupported",
  });
});

test("an agent that hangs when it is asked is ended, after its time or with the daemon", async () => {
  const { adopt, agents, clock, stop } = await begin();
  agents.start = "hangs";
  const late = adopt();
  await expect.poll(() => agents.running.size).toBe(1);
  await clock.advance(AGENT_START_MS);
  expect((await late).error).toContain("it gave no answer within 60 seconds");
  expect(agents.running.size).toBe(0);

  const cut = adopt();
  await expect.poll(() => agents.running.size).toBe(1);
  await stop();
  expect(agents.running.size).toBe(0);
  expect((await cut).code).toBe("shutting_down");
});
