import { describe, expect, test } from "vitest";
import { checksIn, onlyPrompt, reasons } from "../acceptance/story.fixture.ts";
import { followedMr } from "./world.fixture.ts";

const EJECTED = "CI failed, so the merge queue removed it";

describe("a failure", () => {
  test("of a merged-results pipeline is the head's, with an excerpt free of the runner's marks", async () => {
    const { mr, session, news } = await followedMr();
    const log = [
      "2027-01-04T09:00:00.000001Z 00O section_start:1:step_script\r\x1b[0K\x1b[36;1mExecuting\x1b[0;m",
      "2027-01-04T09:00:01.000001Z 01E AssertionError: expected 3 retries",
      "2027-01-04T09:00:02.000001Z 00O section_end:2:step_script\r\x1b[0K",
      "2027-01-04T09:00:02.000002Z 00O+ERROR: Job failed: exit code 1",
    ];
    mr.pipeline("MERGED_RESULT").job("unit", "failed", { log: log.join("\n") });

    expect(await news()).toEqual(["CI failed"]);
    expect(mr.model.pipeline?.sha).not.toBe(mr.model.head);
    expect(onlyPrompt(session)).toContain(`Head: ${mr.model.head}`);
    expect(onlyPrompt(session)).toContain("Check: test / unit\nResult: script_failure");
    expect(onlyPrompt(session)).toContain(
      "\nExecuting\nAssertionError: expected 3 retries\nERROR: Job failed",
    );
  });

  test("is told while its pipeline still runs", async () => {
    const { world, mr, news } = await followedMr();
    for (const name of ["unit", "slow"]) mr.pipeline().job(name, "running");
    await world.poll(2);
    mr.pipeline().job("unit", "failed");

    expect(await news()).toEqual(["CI failed"]);
  });

  test("says when main fails there too", async () => {
    const { project, mr, session, news } = await followedMr();
    project.runMain().job("unit", "failed");
    for (const name of ["unit", "lint"]) mr.pipeline().job(name, "failed");
    await news();

    expect(onlyPrompt(session)).toMatch(/unit.*also fails on the base.*lint/s);
    expect(onlyPrompt(session).match(/also fails/g)).toHaveLength(1);
  });

  test("with no job is a file that GitLab could not read", async () => {
    const { mr, session, news } = await followedMr();
    mr.pipeline().model.status = "failed";
    await news();

    expect(onlyPrompt(session)).toMatch(/-\/pipelines\/\d+.*could not start/s);
  });
});

describe("child pipelines", () => {
  test.each([true, false])(
    "a child's job is named, and not its trigger, when depends is %s",
    async (depends) => {
      const { world, mr, session, news } = await followedMr();
      const grandchild = mr
        .pipeline("DETACHED")
        .trigger("api", { depends })
        .trigger("db", { depends });
      grandchild.job("migrate", "running");
      await world.poll(3);
      grandchild.job("migrate", "failed", { log: "Error: no such table" });

      expect(await news()).toEqual(["CI failed"]);
      expect(checksIn(session)).toEqual([["api / db / test / migrate"]]);
      expect(onlyPrompt(session)).toContain("Error: no such table");
      grandchild.job("migrate", "success");
      expect(await news()).toEqual(["CI failed", "CI passed"]);
    },
  );

  test("one in another project is followed there, and if that is hidden its trigger is named", async () => {
    const { gitlab, mr, session, news } = await followedMr();
    const [docs, secret] = [gitlab.project("acme/docs").model, gitlab.project("acme/secret").model];
    secret.isHidden = true;
    mr.pipeline()
      .trigger("docs", { project: docs, depends: true })
      .job("links", "failed", { log: "Error: 404" });
    mr.pipeline().trigger("deploy", { project: secret, depends: true }).job("push", "failed");
    await news();

    expect(checksIn(session)).toEqual([["test / deploy", "docs / test / links"]]);
    expect(onlyPrompt(session)).toContain("Error: 404");
  });

  test("a green parent is no pass while its child runs", async () => {
    const { mr, news } = await followedMr();
    mr.pipeline().job("unit", "failed");
    await news();
    const child = mr.pipeline("DETACHED").trigger("api");
    child.job("slow", "running");
    expect(await news()).toEqual(["CI failed"]);
    child.job("slow", "success");

    expect(await news()).toEqual(["CI failed", "CI passed"]);
  });
});

describe("what is not red", () => {
  test("jobs and triggers that may fail, and a failure that was retried, raise nothing", async () => {
    const { world, mr, news } = await followedMr();
    mr.pipeline().job("audit", "failed", { allowFailure: true });
    mr.pipeline().trigger("nightly", { allowFailure: true, depends: true }).job("fuzz", "failed");
    for (const status of ["failed", "success"] as const) mr.pipeline().job("flaky", status);

    expect(await news()).toEqual([]);
    expect((await world.status()).prs).toMatchObject([{ ci: "passing" }]);
  });

  test.each(["manual", "scheduled", "canceled", "skipped", "a_status_of_next_year"])(
    "a pipeline that is %s is not green either",
    async (status) => {
      const { world, mr, news } = await followedMr();
      mr.pipeline().job("unit", "failed");
      await news();
      mr.pipeline("DETACHED").model.status = status;

      expect(await news()).toEqual(["CI failed"]);
      expect((await world.status()).prs).toMatchObject([{ ci: "pending" }]);
    },
  );

  test("a pipeline that waits at a manual job is quiet, and a push leaves no pipeline", async () => {
    const { world, mr, news, requestsOf } = await followedMr();
    mr.pipeline().job("deploy", "manual");
    expect(await news()).toEqual([]);
    expect(await requestsOf(1)).toEqual(["query Glance"]);
    mr.push();
    await world.poll();

    expect((await world.status()).prs).toMatchObject([{ ci: "none" }]);
  });
});

describe("rerunFailed", () => {
  const retries = ({ requests }) => requests.filter((request) => request.endsWith("/retry"));

  test.each([
    ["runner_system_failure", 1],
    ["stuck_or_timeout_failure", 1],
    ["no_updates_running", 1],
    ["job_execution_timeout", 0],
    ["script_failure", 0],
  ])(
    "infrastructure: %s is retried %i times, whatever the log says",
    async (failureReason, times) => {
      const { gitlab, mr, news } = await followedMr({ rerunFailed: "infrastructure" });
      mr.pipeline().job("unit", "failed", {
        failureReason,
        log: "The runner has received a shutdown signal",
      });

      expect(await news()).toHaveLength(1 - times);
      expect(retries(gitlab)).toHaveLength(times);
    },
  );

  test("once: only the child's failed job runs again, and its second failure is told", async () => {
    const { world, gitlab, mr, session, news } = await followedMr({ rerunFailed: "once" });
    const child = mr.pipeline().trigger("api", { depends: true });
    child.job("deploy", "canceled");
    child.job("unit", "failed");
    await news();
    expect(child.model.jobs.map(({ status }) => status)).toEqual(["canceled", "failed", "running"]);
    child.job("unit", "failed");
    await news();

    expect(onlyPrompt(session)).toContain("Attempt: 2");
    expect(retries(gitlab)).toHaveLength(1);
    expect(await reasons(world)).toEqual(["rerun", "turn_ended"]);
  });

  test("a token that may not retry leaves the failure to be told", async () => {
    const { gitlab, mr, news } = await followedMr({ rerunFailed: "once" });
    gitlab.state.scopes = ["read_api"];
    mr.pipeline().job("unit", "failed");

    expect(await news()).toEqual(["CI failed"]);
  });
});

describe("a merge train", () => {
  async function onTrain(settings = {}) {
    const followed = await followedMr(settings);
    followed.mr.pipeline("MERGED_RESULT").job("unit", "success");
    const train = followed.mr.joinTrain();
    train.job("unit", "running");
    await followed.world.poll(2);
    return { ...followed, train };
  }

  test("its failed pipeline is one alert with the log, and is not retried", async () => {
    const { world, gitlab, mr, train, session, news } = await onTrain({ rerunFailed: "once" });
    train.job("unit", "failed", { log: "Error: two migrations are number 7" });
    await world.poll();
    mr.leaveTrain("the pipeline did not succeed");

    expect(await news()).toEqual([EJECTED]);
    expect(onlyPrompt(session)).toContain("two migrations");
    expect(gitlab.requests.join()).not.toContain("retry");
  });

  test.each([
    [
      "the merge train pipeline could not be prepared: failed to rebase due to conflict",
      ["Merge conflict, so the merge queue removed it"],
    ],
    ["the merge request is marked as draft", []],
  ])("a removal because %s", async (reason, expected) => {
    const { mr, train, news } = await onTrain();
    train.job("unit", "canceled");
    mr.leaveTrain(reason);

    expect(await news()).toEqual(expected);
  });

  test("a removal that a push has answered is history, and a person's note is no removal", async () => {
    const { mr, news } = await onTrain();
    mr.leaveTrain("the pipeline did not succeed");
    mr.push();
    mr.model.committedAtMs = 0;
    mr.pipeline("MERGED_RESULT");
    mr.comment(
      "passer-by",
      "removed this merge request from the merge train because of a conflict",
    );

    expect(await news()).toEqual([expect.stringMatching(/^New head/)]);
  });
});
