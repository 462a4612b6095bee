import { expect, test } from "vitest";
import { parseRemote } from "./remote.ts";

test.each([
  "https://github.com/Acme/Widgets.git",
  "https://www.GitHub.com/Acme/Widgets/",
  "https://x-access-token:secret@github.com/Acme/Widgets.git",
  "git@github.com:Acme/Widgets.git",
  "github.com:Acme/Widgets.git",
  "ssh://git@github.com/Acme/Widgets",
  "ssh://git@ssh.github.com:443/Acme/Widgets.git",
])("%s is acme/widgets on github.com", (remote) => {
  expect(parseRemote(remote)).toMatchObject({
    host: "github.com",
    repository: "acme/widgets",
    url: "https://github.com/Acme/Widgets",
  });
});

test("an enterprise host keeps its web port and drops its ssh port", () => {
  expect(parseRemote("http://git.acme.test:8080/a/b.git")?.url).toBe(
    "http://git.acme.test:8080/a/b",
  );
  expect(parseRemote("ssh://git@git.acme.test:2222/a/b.git")?.url).toBe(
    "https://git.acme.test/a/b",
  );
});

test.each([
  "",
  "/srv/git/widgets.git",
  "../acme/widgets",
  "acme/widgets",
  "file:///srv/acme/widgets.git",
])("%j is hosted nowhere", (remote) => {
  expect(parseRemote(remote)).toBeUndefined();
});
