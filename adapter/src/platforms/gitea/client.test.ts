import { MINUTE_MS, systemClock } from "@homeward/base";
import { expect, test } from "vitest";
import { checkGiteaAccess } from "./check-access.ts";
import { forgeFor } from "./gitea.fixture.ts";

const server = { baseUrl: "https://example.com/git", token: "a1b2c3" };

/** What stands between us and Gitea can answer in ways that Gitea itself never does. */
function behindProxy(answer: (url: string) => Response, settings = {}) {
  const asked: string[] = [];
  const send = async (url) => {
    asked.push(url);
    return answer(url);
  };
  return { asked, ...forgeFor(server, settings, send) };
}

test.each(["https://elsewhere.example/git/api/v1/user", "/wiki/api/v1/user", "/git/user/login"])(
  "the token does not follow a redirect to %s",
  async (location) => {
    const { forge, asked } = behindProxy(
      () => new Response(null, { status: 302, headers: { location } }),
    );

    expect(await forge.signIn()).toMatchObject({ message: expect.stringContaining("`baseUrl`") });
    expect(asked).toEqual(["https://example.com/git/api/v1/user"]);
  },
);

test("a redirect in a circle is given up", async () => {
  const { forge, asked } = behindProxy((url) => Response.redirect(url, 307));

  expect(await forge.signIn()).toMatchObject({ cause: "failed" });
  expect(asked).toHaveLength(4);
});

test("an error that quotes the token is shown without it, under the forge's own name", async () => {
  const refusal = () => Response.json({ message: "no such token: a1b2c3" }, { status: 401 });

  expect(await behindProxy(refusal, { type: "forgejo" }).forge.signIn()).toMatchObject({
    message: expect.stringMatching(/^Forgejo rejected the token.*no such token: \[token\]/),
  });
});

test("a page that is not the API's is a failure", async () => {
  const { forge } = behindProxy(() => new Response("<html>Sign in</html>"));

  expect(await forge.signIn()).toMatchObject({ cause: "failed" });
});

test("after a 429 nothing is asked until its wait is over", async () => {
  const { forge, asked, skip } = behindProxy(
    () => new Response(null, { status: 429, headers: { "retry-after": "120" } }),
  );
  await forge.signIn();
  skip(MINUTE_MS);
  expect(await forge.signIn()).toMatchObject({ cause: "limited" });
  expect(forge.limits?.().limitedUntil).toBeDefined();
  expect(asked).toHaveLength(1);

  skip(MINUTE_MS);
  await forge.signIn();
  expect(asked).toHaveLength(2);
});

test("a list that never ends is given up after 100 pages", async () => {
  const { forge, asked } = behindProxy(() =>
    Response.json([], { headers: { "x-total-count": "1000000" } }),
  );

  expect(await forge.comments({ repository: "acme/widgets", number: 1 }, 0)).toMatchObject({
    message: expect.stringContaining("over 100 pages"),
  });
  expect(asked).toHaveLength(100);
});

function checkWith(answer: () => Response) {
  const surroundings = { fetch: async () => answer(), clock: systemClock };
  return checkGiteaAccess({ type: "gitea", ...server }, [], surroundings);
}

test("an answer with no end is refused at the limit", async () => {
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(2 ** 20)) });

  expect(await checkWith(() => new Response(endless))).toMatchObject([
    { refusal: expect.stringContaining("32 MiB") },
  ]);
});

test("doctor notices a server whose links do not begin with baseUrl", async () => {
  const user = { login: "maintainer", html_url: "https://git.example.com/maintainer" };

  expect(await checkWith(() => Response.json(user))).toMatchObject([
    { ability: "sign-in", refusal: undefined },
    { ability: "links", refusal: "They begin https://git.example.com/" },
  ]);
});
