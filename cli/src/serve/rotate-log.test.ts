import { closeSync, existsSync, openSync, readFileSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { silentLog } from "@homeward/base";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { MAX_LOG_BYTES, rotateLog } from "./rotate-log.ts";

test("a full log is moved aside, and later lines begin a new one", () => {
  const path = join(scratchFolder(), "daemon.log");
  const descriptor = openSync(path, "a", 0o600);
  onTestFinished(() => closeSync(descriptor));
  let passMinute;
  const after = (_, run) => {
    passMinute = run;
    return () => {};
  };
  rotateLog(path, descriptor, { now: Date.now, after }, silentLog);

  writeSync(descriptor, Buffer.alloc(MAX_LOG_BYTES - 1));
  passMinute();
  expect(existsSync(`${path}.1`)).toBe(false);
  writeSync(descriptor, "\n");
  passMinute();
  writeSync(descriptor, "later\n");

  expect(readFileSync(path, "utf8")).toBe("later\n");
  expect(statSync(`${path}.1`)).toMatchObject({ size: MAX_LOG_BYTES, mode: 0o100600 });
});
