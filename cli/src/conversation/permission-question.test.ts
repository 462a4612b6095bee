import { expect, test } from "vitest";
import { chooseOption, describeRequest } from "./permission-question.ts";

const options = [
  { optionId: "project", name: "Always, in this project", kind: "allow_always" },
  { optionId: "user", name: "Always, everywhere", kind: "allow_always" },
  { optionId: "reject", name: "No", kind: "reject_once" },
  { optionId: "once", name: "Yes", kind: "allow_once" },
];
const request = { toolCall: { title: "Edit files" }, details: "/a.ts\n-old\n+new", options };

test("the question shows the details, and the same answers in the same order for every agent", () => {
  expect(describeRequest(request).split("\n")).toEqual([
    "Permission needed: Edit files",
    "  │ /a.ts",
    "  │ -old",
    "  │ +new",
    "  y         Yes",
    "  n         No",
    "  always    Always, in this project",
    "  always 2  Always, everywhere",
    "Answer y, n, always or always 2.",
  ]);
});

test.each([
  ["y", "once"],
  [" YES ", "once"],
  ["no", "reject"],
  ["always", "project"],
  ["Always  2", "user"],
  ["1", undefined],
  ["a", undefined],
  ["never", undefined],
  ["yes, but", undefined],
])("the answer %j chooses %s", (answer, optionId) => {
  expect(chooseOption(request, answer)?.optionId).toBe(optionId);
});
