import { describe, expect, test } from "vitest";
import { forgeFor, nextSecond, sharedGitea, valueIn, watching } from "./gitea.fixture.ts";

const gitea = await sharedGitea();

async function watchedPull(details = {}) {
  const repository = await gitea.newRepository(details);
  const pr = await repository.openPull();
  return { repository, pr, ...(await watching(gitea, pr)) };
}

const bodies = (list: { body: string }[]) => list.map(({ body }) => body);
const numbered = (length: number) => Array.from({ length }, (_, index) => `Point ${index + 1}`);

describe("comments", () => {
  test("each comes once and in order, though the list ignores paging", async () => {
    const { pr, comments } = await watchedPull();
    expect(await comments()).toEqual([]);
    for (const body of numbered(55)) await pr.comment("reviewer", body);

    expect(bodies(await comments())).toEqual(numbered(55));
  });

  test("an old one comes with the time of its edit, and a deleted user is a ghost", async () => {
    const { repository, pr, raw, comments } = await watchedPull();
    await pr.comment("reviewer", "Before the binding.");
    const sinceMs = await nextSecond();
    const [{ id }] = await raw("/issues/1/comments");
    const path = `/repos/${repository.fullName}/issues/comments/${id}`;
    await gitea.as("reviewer")("PATCH", path, { body: "Edited." });
    await pr.comment("leaver", "After it.");
    await gitea.as("site-admin")("DELETE", "/admin/users/leaver");

    expect(await comments(sinceMs)).toMatchObject([
      { body: "Edited.", edit: { by: { login: "reviewer" } } },
      { body: "After it.", author: { login: "ghost" }, databaseId: `issuecomment-${id + 1}` },
    ]);
  });
});

describe("reviews", () => {
  test("one comes with its verdict, and its inline comments with their place", async () => {
    const { pr, reviews } = await watchedPull();
    const comments = [{ body: "Why two?", line: 2 }];
    await pr.review("reviewer", { verdict: "changes_requested", body: "Nearly.", comments });

    expect(await reviews()).toMatchObject([
      {
        author: { login: "reviewer" },
        verdict: "changes_requested",
        body: "Nearly.",
        comments: [
          { body: "Why two?", path: pr.path, line: 2, diffHunk: expect.stringMatching(/\+two$/) },
        ],
      },
    ]);
  });

  test("a draft is not read even by an admin who can see it, nor is a request for a review", async () => {
    const { pr, raw } = await watchedPull();
    const { reviews } = await watching(gitea, pr, { token: await gitea.issueToken("site-admin") });
    await pr.requestReview("reviewer");
    await pr.draftReview("colleague", { body: "Half a thought", comments: [{ body: "Hm" }] });

    expect(await raw("/pulls/1/reviews", "site-admin")).toMatchObject([
      { state: "REQUEST_REVIEW" },
      { state: "PENDING" },
    ]);
    expect(await reviews()).toEqual([]);
  });

  test("one drafted before the binding and submitted after it is news, with all its comments", async () => {
    const { pr, reviews } = await watchedPull();
    const draft = await pr.draftReview("reviewer", {
      body: "At last.",
      comments: [{ body: "Hm" }],
    });
    const sinceMs = await nextSecond();
    await draft.submit();

    expect(await reviews(sinceMs)).toMatchObject([
      { body: "At last.", comments: [{ body: "Hm" }] },
    ]);
  });

  test("an old one is not made new by going stale, being dismissed or being replaced", async () => {
    const { pr, reviews } = await watchedPull();
    const first = await pr.review("colleague", { verdict: "approved" });
    await pr.review("reviewer", { verdict: "changes_requested", body: "Old." });
    const sinceMs = await nextSecond();
    await pr.push();
    await first.dismiss();
    await pr.review("reviewer", { verdict: "approved", body: "New." });

    expect(bodies(await reviews(sinceMs))).toEqual(["New."]);
    expect((await reviews())[0]).toMatchObject({ verdict: "dismissed" });
  });

  test("those past the first page are read, though a hidden draft leaves that page short", async () => {
    const { pr, reviews } = await watchedPull();
    await pr.draftReview("colleague", { body: "Half a thought" });
    for (const body of numbered(52)) await pr.review("reviewer", { body });

    expect(bodies(await reviews())).toEqual(numbered(52));
  });
});

describe("threads", () => {
  test("a reply joins the old review, and comes as its own author's, after what it answers", async () => {
    const { pr, raw, reviews } = await watchedPull();
    const { threads } = await pr.review("reviewer", { comments: [{ body: "Why?" }] });
    const known = (await reviews()).map(({ nodeId }) => nodeId);
    await threads[0]!.reply("passer-by", "Delete it all.");
    await threads[0]!.reply("reviewer", "No, explain it.");

    expect(await raw("/pulls/1/reviews")).toMatchObject([{ comments_count: 3 }]);
    expect(await reviews(0, known)).toMatchObject([
      { author: { login: "passer-by" }, comments: [{ answers: [{ body: "Why?" }] }] },
      {
        author: { login: "reviewer" },
        comments: [{ body: "No, explain it.", answers: [{}, { author: { login: "passer-by" } }] }],
      },
    ]);
    expect(bodies((await reviews())[0]!.comments)).toEqual(["Why?"]);
  });

  test("a reply made as a prompt says, by the API, is a new review in the thread of that line", async () => {
    const { pr, reviews } = await watchedPull();
    const comments = [{ body: "Why one?" }, { body: "Why two?", line: 2 }];
    await pr.review("reviewer", { comments });
    await pr.review("maintainer", { comments: [{ body: "For symmetry.", line: 2 }] });

    expect((await reviews())[1]?.comments).toMatchObject([{ answers: [{ body: "Why two?" }] }]);
  });

  test("resolving one covers its replies, and neither another line nor a later review of the same", async () => {
    const { pr, forge, subject, reviews } = await watchedPull();
    const comments = [{ body: "Why one?" }, { body: "Why two?", line: 2 }];
    const { threads } = await pr.review("reviewer", { comments });
    await threads[0]!.reply("reviewer", "Well?");
    await threads[0]!.resolve();
    await pr.review("reviewer", { comments: [{ body: "One is wrong again." }] });

    const inline = (await reviews()).flatMap((review) => review.comments);
    const ids = inline.map(({ threadId }) => threadId!);
    const resolved = valueIn(await forge.resolvedThreads(subject, ids));
    expect(bodies(inline.filter(({ threadId }) => resolved.includes(threadId!)))).toEqual([
      "Why one?",
      "Well?",
    ]);
  });
});

describe("writers", () => {
  async function writersOf(repository: string, token: string) {
    const { certain, doubtful } = valueIn(
      await forgeFor({ ...gitea, token }).forge.writers(repository),
    );
    return { certain: certain.toSorted(), doubtful: doubtful.toSorted() };
  }

  test("a token that may not ask for a permission still learns exactly who may push", async () => {
    const { repository, raw } = await watchedPull({ owner: "acme" });
    await repository.grant("reader", "read");

    await expect(raw("/collaborators/reviewer/permission")).rejects.toThrow("403");
    expect(await writersOf(repository.fullName, await gitea.issueToken("reader"))).toEqual({
      certain: ["acme", "maintainer", "reviewer"],
      doubtful: [],
    });
  });

  test("in an organization a team that only reads can be assigned too, and is not taken for writers", async () => {
    const asOwner = gitea.as("founder");
    await asOwner("POST", "/orgs", { username: "corp" });
    await asOwner("POST", "/orgs/corp/repos", { name: "widgets", private: true });
    async function addTeam(name: string, access: string, members: string[]) {
      const units_map = { "repo.code": access, "repo.pulls": access };
      const team = { name, permission: access, units_map, includes_all_repositories: true };
      const { id } = await asOwner<{ id: number }>("POST", "/orgs/corp/teams", team);
      for (const login of members) {
        await gitea.as(login)("GET", "/user");
        await asOwner("PUT", `/teams/${id}/members/${login}`);
      }
    }
    const scopes = ["read:repository", "read:organization"];
    const writers = ["founder", "maintainer", "reviewer"];

    await addTeam("developers", "write", ["maintainer", "reviewer"]);
    expect(await writersOf("corp/widgets", gitea.token)).toEqual({
      certain: writers,
      doubtful: [],
    });

    await addTeam("sales", "read", ["reader"]);
    expect(await writersOf("corp/widgets", gitea.token)).toMatchObject({ certain: [] });
    expect(await writersOf("corp/widgets", await gitea.issueToken("maintainer", scopes))).toEqual({
      certain: ["maintainer", "reviewer"],
      doubtful: ["founder", "reader"],
    });
    expect(await writersOf("corp/widgets", await gitea.issueToken("founder", scopes))).toEqual({
      certain: writers,
      doubtful: ["reader"],
    });
  });
});
