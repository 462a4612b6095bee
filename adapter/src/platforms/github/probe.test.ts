import { expect, test } from "vitest";
import { probeNode, scriptedGitHub } from "./scripted-github.fixture.ts";

const idsUpTo = (length: number) => Array.from({ length }, (_, index) => `PR_${index}`);
const answerFor = (ids: string[]) =>
  Response.json({ data: { nodes: ids.map((id) => probeNode(id)) } });

async function probeOne(fields: object, failedField?: string) {
  const errors = failedField ? [{ message: "Oops", path: ["nodes", 0, failedField] }] : undefined;
  const data = { nodes: [probeNode("PR_0", fields)] };
  const [answer] = await scriptedGitHub(() => Response.json({ data, errors })).api.probe(["PR_0"]);
  return answer!.ok ? answer!.value : undefined;
}

test("a null rollup means no checks, unless an error says that it failed", async () => {
  expect(await probeOne({})).toMatchObject({ rollup: "none" });
  expect(await probeOne({}, "statusCheckRollup")).toMatchObject({
    rollup: undefined,
    fingerprints: { checks: undefined, comments: expect.any(String) },
  });
});

test("a null author is a deleted user, unless an error says that it failed", async () => {
  expect((await probeOne({ author: null }))?.subject.author.login).toBe("ghost");
  expect(await probeOne({ author: null }, "author")).toBeUndefined();
});

test("the previous head's rollup says nothing about the new head", async () => {
  const statusCheckRollup = { state: "FAILURE", commit: { oid: "previous" } };

  expect(await probeOne({ statusCheckRollup })).toMatchObject({ rollup: undefined });
});

test.each([
  [{ mergeable: "CONFLICTING" }, true],
  [{ mergeable: "UNKNOWN" }, undefined],
  [{ mergeable: "CONFLICTING", state: "CLOSED" }, undefined],
])("with %o, conflicting is %s", async (fields, conflicting) => {
  expect(await probeOne(fields)).toMatchObject({ conflicting });
});

test("one PR that cannot be found leaves the rest of its batch readable", async () => {
  const errors = [{ type: "NOT_FOUND", message: "Could not resolve", path: ["nodes", 0] }];
  const data = { nodes: [null, probeNode("PR_1")] };
  const { api } = scriptedGitHub(() => Response.json({ data, errors }));

  expect(await api.probe(idsUpTo(2))).toMatchObject([{ cause: "missing" }, { ok: true }]);
});

test("one PR that always times out is found by halving, and all the others are read", async () => {
  const { api } = scriptedGitHub(({ variables: { ids } }) =>
    ids.includes("PR_0") ? new Response("", { status: 504 }) : answerFor(ids),
  );
  const answers = await api.probe(idsUpTo(100));

  expect(answers.map((each) => each.ok && each.value.subject.nodeId)).toEqual([
    false,
    ...idsUpTo(100).slice(1),
  ]);
});

test("in an outage a thousand PRs cost eight requests, not two thousand", async () => {
  const { api, requests } = scriptedGitHub(() => new Response("", { status: 502 }));
  const answers = await api.probe(idsUpTo(1000));

  expect(answers.filter(({ ok }) => !ok)).toHaveLength(1000);
  expect(requests).toHaveLength(8);
});

test("a batch size that timed out is not tried again for an hour", async () => {
  const { api, clock, requests } = scriptedGitHub(({ variables: { ids } }) =>
    ids.length > 10 ? new Response("", { status: 502 }) : answerFor(ids),
  );
  async function sizesAsked() {
    expect((await api.probe(idsUpTo(80))).every(({ ok }) => ok)).toBe(true);
    return requests.splice(0).map(({ variables }) => variables.ids.length);
  }

  expect((await sizesAsked()).filter((size) => size > 10)).toEqual([40, 20]);
  expect(await sizesAsked()).toEqual(Array(8).fill(10));
  clock.jump(60 * 60_000);
  expect((await sizesAsked())[0]).toBe(40);
});

test.each([
  ["an outage", () => true],
  ["one PR that is too heavy even alone", (ids: string[]) => ids.includes("PR_3")],
])("%s does not make later batches smaller", async (_, fails) => {
  let isOver = false;
  const { api, requests } = scriptedGitHub(({ variables: { ids } }) =>
    !isOver && fails(ids) ? new Response("", { status: 502 }) : answerFor(ids),
  );
  await api.probe(idsUpTo(40));
  isOver = true;
  await api.probe(idsUpTo(40));

  expect(requests.at(-1)!.variables.ids).toHaveLength(40);
});
