import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readContract } from "./contract.ts";
import { curlOf } from "./curl.ts";

const BASE = "http://127.0.0.1:4180";
const contract = readContract(
  parse(readFileSync(new URL("../../../openapi/openapi.yaml", import.meta.url), "utf8")),
);

function operationOf(id: string) {
  return contract.operations.find(({ operationId }) => operationId === id);
}

/** What a shell hands to curl. */
function argumentsOf(operation) {
  const script = `curl() { printf '%s\\n' "$@"; }; ${curlOf(operation, contract, BASE)}`;
  const printed = execFileSync("/bin/sh", ["-c", script], { env: { TOKEN: "secret" } });
  return printed.toString().trimEnd().split("\n");
}

test("a shell reads the example as the request, whatever its body holds", () => {
  const example = { text: "it's $HOME `id`" };
  const requestBody = { content: { "application/json": { schema: {}, example } } };
  expect(argumentsOf({ ...operationOf("promptSession"), requestBody })).toEqual([
    ...["-X", "POST", `${BASE}/session/3f2b8c1a-6d4e-4f7a-9c55-1e2d3a4b5c6d/prompt`],
    ...["-H", "Authorization: Bearer secret", "-H", "Content-Type: application/json"],
    ...["-d", JSON.stringify(example)],
  ]);
});

test("every operation's example has its path filled in, and a stream's is not buffered", () => {
  for (const operation of contract.operations) {
    const [firstLine] = curlOf(operation, contract, BASE).split("\n");
    expect(firstLine).not.toContain("{");
    expect(firstLine.includes(" -N ")).toBe(operation.path === "/session/{id}/events");
  }
});
