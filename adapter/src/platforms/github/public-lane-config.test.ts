import { expect, test } from "vitest";
import { z } from "zod";
import { publicLaneKeys, rulesFor } from "./public-lane-config.ts";

const rules = (config: object, repository: string) =>
  rulesFor(z.object(publicLaneKeys).parse(config), repository, (name) => name === "other/approved");

test.each([
  ["open", ["allowed", "allowed", "allowed", "allowed"]],
  ["disabled", ["refused", "refused", "refused", "refused"]],
  ["allowlist", ["allowed", "allowed", "refused", "refused"]],
  ["pairing", ["allowed", "allowed", "allowed", "unapproved"]],
])(
  "%s decides for a listed repository, a listed owner, an approved one and the rest",
  (groupPolicy, expected) => {
    const groups = { "Acme/Widgets": null, "tools/*": {}, "*": {} };
    const repositories = ["acme/widgets", "tools/lint", "other/approved", "other/unknown"];

    expect(repositories.map((name) => rules({ groupPolicy, groups }, name).access)).toEqual(
      expected,
    );
  },
);

test("the most specific requireMention wins", () => {
  const groups = { "acme/widgets": { requireMention: true }, "acme/*": { requireMention: false } };
  const settingFor = (name: string) => rules({ groups, requireMention: true }, name).requireMention;

  expect(["acme/widgets", "acme/docs", "other/docs"].map(settingFor)).toEqual([true, false, true]);
});
