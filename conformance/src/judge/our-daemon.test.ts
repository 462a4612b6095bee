import { expect, onTestFinished, test } from "vitest";
import { operations } from "../contract/document.ts";
import { driveDaemon } from "../driver/index.ts";
import { PROFILES } from "./index.ts";
import { exchangesOf, idsWith, judgeCases, ourDriver, surprises } from "./judge.fixture.ts";

const LONG = { timeout: 1_200_000 };

/** Codes that no request can provoke in our daemon. Any answer that has one is still validated. */
const UNPROVOKED = {
  "need a fault of the machine, or a stop": [
    "internal_error",
    "storage_unavailable",
    "shutting_down",
  ],
  "need a session that was adopted, which no profile has": ["agent_unsupported", "session_busy"],
  "are sent by other daemons only": [
    "rate_limit_exceeded",
    "invalid_session_source",
    "restore_in_progress",
    "worktree_reset_active",
    "worktree_reset_interrupted",
    "worktree_session_superseded",
  ],
};

test(
  "our daemon passes every case, and the cases reach every operation and code",
  LONG,
  async () => {
    const exchanges = [];
    const onCase = (_, run) => exchanges.push(...exchangesOf(run));
    const report = await judgeCases({ driver: ourDriver }, [], {
      onCase,
      require: "durable",
      histories: 2,
    });
    expect(surprises(report)).toBe("");
    expect(idsWith("skipped", report)).toEqual([]);

    const judged = operations.filter(({ profile }) => PROFILES.includes(profile));
    const succeeded = new Set(
      exchanges.filter(({ status }) => status < 300).map((one) => one.operation),
    );
    expect(judged.map(({ id }) => id).filter((id) => !succeeded.has(id))).toEqual([]);

    // Unbinding is in no profile, and is the one more.
    expect(report.cases.at(-1).notes[0]).toContain(`requests to ${judged.length + 1} operations`);

    const listed = judged
      .flatMap(({ responses }) => Object.values(responses))
      .flatMap(({ content }) => content?.["application/json"]?.schema.properties?.code?.enum ?? []);
    const unseen = new Set(listed).difference(new Set(exchanges.map(({ code }) => code)));
    expect([...unseen].sort()).toEqual(Object.values(UNPROVOKED).flat().sort());
  },
);

test(
  "by URL alone the suite prompts nothing, and leaves the sessions as it found them",
  LONG,
  async () => {
    const daemon = await driveDaemon(ourDriver);
    onTestFinished(daemon.close);
    await daemon.start();
    const headers = { authorization: `Bearer ${daemon.token}`, "content-type": "application/json" };
    const sessions = async () => (await fetch(`${daemon.baseUrl}/sessions`, { headers })).json();
    await fetch(`${daemon.baseUrl}/session`, { method: "POST", headers, body: "{}" });
    const before = await sessions();
    expect(before.sessions).toHaveLength(1);
    const running = { url: daemon.baseUrl, token: daemon.token };

    const report = await judgeCases(running, []);
    expect(surprises(report)).toBe("");
    expect(idsWith("passed", report)).toContain("snapshot.tombstone");
    expect(daemon.agent.prompts()).toEqual([]);

    const asking = report.cases
      .filter(({ missing }) => missing === "--allow-prompts")
      .map(({ id }) => id);
    expect(asking).toEqual(
      expect.arrayContaining([
        "key.repeated",
        "key.concurrent",
        "key.per-session",
        "lifecycle.archive",
        "wake.dormant",
      ]),
    );
    expect(idsWith("passed", await judgeCases({ ...running, allowPrompts: true }, asking))).toEqual(
      asking,
    );
    expect(await sessions()).toEqual(before);
  },
);

test("kills under load expose a daemon that loses what it had acknowledged", LONG, async () => {
  // Its second start keeps a copy of the data, and its third goes back to that copy.
  const rewind = `
    echo >> "$DATA_DIR.starts"
    case $(($(wc -l < "$DATA_DIR.starts"))) in
      2) cp -Rp "$DATA_DIR" "$DATA_DIR.copy" ;;
      3) rm -r "$DATA_DIR" && mv "$DATA_DIR.copy" "$DATA_DIR" ;;
    esac`;
  const driver = { ...ourDriver, start: rewind + ourDriver.start };
  const { cases } = await judgeCases({ driver }, ["crash.under-load"], { kills: 3 });
  // The audit stops at the first lost write: an admission, or the start of a turn.
  const message = expect.stringMatching(/promptId of key|came again with no notice/);
  expect(cases).toMatchObject([{ result: "failed", message }]);
});
