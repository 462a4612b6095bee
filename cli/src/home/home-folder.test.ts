import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, test } from "vitest";
import { createHome, locateHome } from "./home-folder.ts";
import { loadToken } from "./secrets.ts";

const NOBODY = 65534;

function homeWithMode(mode: number) {
  const home = locateHome(scratchFolder());
  chmodSync(home.folder, mode);
  return { home, modeNow: () => statSync(home.folder).mode & 0o7777 };
}

test("a tilde that no shell expanded is the user's home", () => {
  expect(locateHome("~/state").folder).toBe(join(homedir(), "state"));
});

test.each([
  [0o755, 0o700],
  [0o555, 0o500],
])("an existing folder is closed to others, and its owner gains nothing", (before, after) => {
  const { home, modeNow } = homeWithMode(before);
  createHome(home);
  expect(modeNow()).toBe(after);
});

test("a folder that all users share is refused, and left as it is", () => {
  const { home, modeNow } = homeWithMode(0o1777);
  expect(() => createHome(home)).toThrow("it is shared with other users");
  expect(modeNow()).toBe(0o1777);
});

test("a token file that an editor saved gives the token, and an emptied one is refused", () => {
  const home = locateHome(scratchFolder());
  writeFileSync(home.tokenFile, "\ufeffchosen\r\n");
  expect(loadToken(home)).toBe("chosen");
  writeFileSync(home.tokenFile, "\n");
  expect(() => loadToken(home)).toThrow(`${home.tokenFile} must hold one word`);
});

/** What `createHome` throws, and what doctor then finds, for the folder's owner, who is not root. */
function asOrdinaryUser(home) {
  const isRoot = process.getuid?.() === 0;
  if (isRoot) chownSync(home.folder, NOBODY, NOBODY);
  // Root may write anywhere, and a process cannot take that right back once it has given it up.
  const script = `
    import { checkHome } from "../doctor/check-home.ts";
    import { createHome } from "./home-folder.ts";
    if (${isRoot}) process.setuid(${NOBODY});
    const home = ${JSON.stringify(home)};
    const refusal = await Promise.try(createHome, home).catch((error) => error.message);
    console.log(JSON.stringify({ refusal, findings: checkHome(home) }));`;
  const args = ["--input-type=module", "--eval", script];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: import.meta.dirname }).toString());
}

test("a read-only folder is refused, and doctor says so", () => {
  const { home } = homeWithMode(0o500);
  expect(asOrdinaryUser(home)).toMatchObject({
    refusal: expect.stringMatching(/Cannot use .* as the home folder.*Make it writable/),
    findings: [{ verdict: "fault" }],
  });

  chmodSync(home.folder, 0o700);
  expect(asOrdinaryUser(home)).toEqual({ findings: [] });
});
