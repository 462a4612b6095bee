import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { ROLES, webhookRequest } from "@homeward/testkit/gitlab-stub";
import { describe, expect, test } from "vitest";
import { numbered, onlyPrompt, reasons } from "../acceptance/story.fixture.ts";
import { followedMr, gitLabWorld, SECRET } from "./world.fixture.ts";

const READINESS = { prWatchEvents: ["ready_to_merge", "behind_base"] };

describe("requests", () => {
  test("45 quiet merge requests in as many projects take three requests a poll", async () => {
    const { world, gitlab, requestsOf } = await followedMr();
    for (const projects of numbered(11, (group) => numbered(4, (n) => `acme/${group}/p${n}`))) {
      const session = await world.startSession();
      for (const path of projects) await session.bind(gitlab.project(path).openMergeRequest());
    }
    await world.poll(3);

    expect((await world.status()).prs).toHaveLength(45);
    expect(await requestsOf(1)).toEqual(Array(3).fill("query Glance"));
  });

  test("a 429 stops every request for as long as it says, across a restart, and loses nothing", async () => {
    const { world, gitlab, mr, news, requestsOf } = await followedMr({ publicReplies: true });
    gitlab.limitFor(10 * MINUTE_MS);
    mr.comment("reviewer", "Cap the retries.");

    expect(await requestsOf(4)).toHaveLength(1);
    await world.restart();
    expect(await requestsOf(5)).toEqual([]);
    expect((await world.status()).channels[1]?.limitedUntil).toBeDefined();
    expect(await news()).toEqual(["New comment by @reviewer"]);
  });

  test("a project that is hidden for a while is shown as unreadable, and is not taken for closed", async () => {
    const { world, project, mr, news } = await followedMr();
    project.model.isHidden = true;
    mr.comment("reviewer", "Cap the retries.");

    expect(await news()).toEqual([]);
    expect(JSON.stringify((await world.status()).prs)).toContain("hides it from this token");
    project.model.isHidden = false;
    expect(await news()).toEqual(["New comment by @reviewer"]);
  });

  test("a link with an old path and no /-/ is watched, and the watch outlasts another move", async () => {
    const { world, project } = await gitLabWorld();
    const mr = project.openMergeRequest();
    project.rename("acme/gadgets");
    const session = await world.startSession();
    await session.bind({ number: mr.number, url: mr.url.replace("/-/", "/") });
    await world.poll(2);
    project.rename("acme/old/gizmos");
    mr.comment("reviewer", "Cap the retries.");
    await world.poll(2);

    expect(onlyPrompt(session)).toContain(
      "New comment by @reviewer: merge request acme/old/gizmos!1",
    );
  });
});

describe("state", () => {
  test("locked is not closed", async () => {
    const { mr, news } = await followedMr();
    mr.model.state = "locked";
    expect(await news()).toEqual([]);
    mr.merge();
    expect(await news()).toEqual(["PR merged"]);
  });

  test("a close from before the binding is no news, though a note has moved updatedAt since", async () => {
    const { world, project } = await gitLabWorld();
    const mr = project.openMergeRequest();
    mr.close();
    await world.clock.advance(HOUR_MS);
    const session = await world.startSession();
    await session.bind(mr);
    mr.comment("passer-by", "Why?");
    await world.poll(2);

    expect(session.received()).toEqual([]);
  });
});

describe("conflicts", () => {
  test("the check is started, for all of a project by one request, and nothing is said while it is clean", async () => {
    const { world, project, mr, session, news, requestsOf } = await followedMr();
    const other = project.openMergeRequest();
    await session.bind(other);
    await world.poll(3);
    for (const one of [mr, other]) one.pushToTarget();

    const rest = (await requestsOf(3)).filter((request) => request.startsWith("GET"));
    expect(rest).toEqual([`GET /projects/${project.model.id}/merge_requests`]);
    expect(other.model.mergeStatus).toBe("CAN_BE_MERGED");
    expect(await news()).toEqual([]);
  });

  test("for a Reporter, whose list starts no check, it is started by reading the one", async () => {
    const { project, mr, news } = await followedMr();
    project.model.members.set("maintainer", ROLES.reporter);
    mr.pushToTarget({ hasConflict: true });

    expect(await news()).toEqual(["Merge conflict"]);
  });

  test("a draft does not hide it, and a second check of the same conflict does not repeat it", async () => {
    const { mr, news } = await followedMr();
    mr.model.isDraft = true;
    for (const _ of ["first", "second"]) {
      mr.pushToTarget({ hasConflict: true });
      expect(await news()).toEqual(["Merge conflict"]);
    }
  });

  test("a branch that must be rebased is behind, and in no conflict", async () => {
    const { mr, news } = await followedMr({ prWatchEvents: ["merge_conflict", "behind_base"] });
    mr.pushToTarget({ isBehind: true });

    expect(await news()).toEqual(["Behind its base"]);
  });

  test.each([{ commitCount: 0 }, { sourceBranchExists: false }])(
    "with %o it is none",
    async (fault) => {
      const { mr, news } = await followedMr();
      Object.assign(mr.model, fault);
      mr.pushToTarget();

      expect(await news()).toEqual([]);
      expect(mr.model.mergeStatus).toBe("CANNOT_BE_MERGED");
    },
  );
});

describe("readiness", () => {
  test("with no pipeline it takes a real approval, though none is required", async () => {
    const { mr, news } = await followedMr(READINESS);
    expect(await news()).toEqual([]);
    mr.review("reviewer", { verdict: "approved" });

    expect(await news()).toEqual(["Ready to merge", "New review by @reviewer"]);
  });

  test.each(["REQUESTED_CHANGES", "A_BLOCKER_OF_NEXT_YEAR"])(
    "%s stands in its way",
    async (blocker) => {
      const { mr, news } = await followedMr(READINESS);
      mr.model.blocker = blocker;
      mr.pipeline().job("test", "success");
      expect(await news()).toEqual([]);
      mr.model.blocker = undefined;

      expect(await news()).toEqual(["Ready to merge"]);
    },
  );
});

describe("webhooks", () => {
  async function hooked() {
    const followed = await followedMr();
    const { world, gitlab } = followed;
    async function send(secret = SECRET, webhook = gitlab.state.webhooks.at(-1)!) {
      const request = webhookRequest(webhook, { url: "http://hook.invalid/", secret });
      const answer = await world.adapter.call(({ receiveWebhook }) =>
        receiveWebhook("gitlab", request),
      );
      await world.clock.advance(15 * SECOND_MS);
      return answer!;
    }
    return { ...followed, send };
  }

  test.each(["", "wrong", `${SECRET}!`])("the token %j is refused", async (secret) => {
    const { world, mr, send } = await hooked();
    mr.comment("reviewer", "Cap the retries.", { internal: true });
    const answer = await send(secret);

    expect([answer.status, await answer.text()]).toEqual([
      401,
      expect.stringContaining("X-Gitlab-Token"),
    ]);
    expect(await reasons(world)).toEqual([]);
    await send();
    expect(await reasons(world)).toHaveLength(1);
  });

  test("an event of no use is accepted, since GitLab disables a hook that keeps failing", async () => {
    const { project, send } = await hooked();
    project.openIssue().comment("reviewer", "Is this a bug?");

    expect((await send()).status).toBe(202);
    expect((await send(SECRET, { event: "Wiki Page Hook", payload: {} })).status).toBe(202);
  });

  test.each([null, "MERGED_RESULT"] as const)(
    "a job that fails in a %s pipeline is heard of at once",
    async (type) => {
      const { gitlab, mr, session, send } = await hooked();
      mr.pipeline(type).job("test", "failed");
      await send(
        SECRET,
        gitlab.state.webhooks.findLast(({ event }) => event === "Job Hook"),
      );

      expect(onlyPrompt(session)).toContain("CI failed");
    },
  );
});
