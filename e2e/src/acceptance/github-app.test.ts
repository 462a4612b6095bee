import { generateKeyPairSync, verify } from "node:crypto";
import { HOUR_MS } from "@homeward/base";
import { createWorld } from "@homeward/conformance/world";
import { expect, test } from "vitest";
import { channelStatus, news, pollFor, reasons } from "./story.fixture.ts";

const keys = generateKeyPairSync("rsa", { modulusLength: 2048 });
const privateKey = keys.privateKey.export({ type: "pkcs1", format: "pem" }).toString();

/** GitHub's two routes for Apps are played here, in front of the stub. */
async function withApp({ app = {}, accounts = ["acme"], githubAheadMs = 0 } = {}) {
  const channel = { token: undefined, app: { id: 7, privateKey, ...app } };
  const world = await createWorld({ channel, githubAheadMs });
  const now = () => world.clock.now() + githubAheadMs;
  const ours = world.github.issueToken("homeward[bot]", "app");
  // The stub shows who may push only to a caller who may.
  world.github.repository().grant("homeward[bot]", "write");
  const grants = new Map<string, number>();
  const refused: string[] = [];

  function isClaimOfOurApp(jwt: string) {
    const [head, body, signature] = jwt.split(".") as [string, string, string];
    const { iss, iat, exp } = JSON.parse(Buffer.from(body, "base64url").toString());
    const signed = Buffer.from(`${head}.${body}`);
    const isSigned = verify("sha256", signed, keys.publicKey, Buffer.from(signature, "base64url"));
    return isSigned && iss === "7" && iat * 1000 <= now() && exp * 1000 > now() && exp - iat <= 600;
  }

  world.intercept(async (request, next) => {
    if (!request.url.startsWith(world.github.baseUrl)) return next(request);
    const { pathname } = new URL(request.url);
    const bearer = request.headers.get("authorization")!.replace("Bearer ", "");
    const headers = { date: new Date(now()).toUTCString() };
    if (pathname.startsWith("/app/") ? !isClaimOfOurApp(bearer) : !(grants.get(bearer)! > now())) {
      refused.push(pathname);
      return Response.json({ message: "Bad credentials" }, { status: 401, headers });
    }
    if (pathname === "/app/installations") {
      const list = accounts.map((login, index) => ({ id: 100 + index, account: { login } }));
      return Response.json(list, { headers });
    }
    if (pathname === `/app/installations/${100 + accounts.indexOf("acme")}/access_tokens`) {
      const token = `ghs_${grants.size}`;
      grants.set(token, now() + HOUR_MS);
      const grant = { token, expires_at: new Date(now() + HOUR_MS).toISOString() };
      return Response.json(grant, { status: 201, headers });
    }
    request.headers.set("authorization", `Bearer ${ours}`);
    return next(request);
  });

  const pr = world.openPull();
  const session = await world.startSession();
  await session.bind(pr);
  await world.poll(3);
  return { world, pr, session, grants, refused };
}

test("an App watches in place of a token, and renews its token before that runs out", async () => {
  const { world, pr, session, grants, refused } = await withApp();
  await pollFor(world, 130);
  pr.failCheck("lint");
  await world.poll(3);
  pr.comment("reviewer", "Please add a test.");
  await world.poll(2);

  expect(news(session)).toEqual(["CI failed", "New comment by @reviewer"]);
  expect([grants.size, refused]).toEqual([3, []]);
  expect(await channelStatus(world)).toMatchObject({ account: "homeward[bot]", problems: [] });
});

test("a revoked token is replaced, however wrong our clock is", async () => {
  const { world, pr, session, grants } = await withApp({ githubAheadMs: 3 * HOUR_MS });
  grants.set("ghs_0", 0);
  pr.comment("reviewer", "Please add a test.");
  await world.poll(3);

  expect([news(session), grants.size]).toEqual([["New comment by @reviewer"], 2]);
});

test("what the agent posts under its user's login does not come back to it", async () => {
  const { world, pr, session } = await withApp();
  await session.commentAs("maintainer", pr, "I have pushed a fix.");
  await world.poll(2);
  pr.comment("maintainer", "And rename it, please.");
  await world.poll(2);

  expect(await reasons(world)).toEqual(["own_comment", "turn_ended"]);
});

test.each([
  [{ accounts: [] }, /installed nowhere/],
  [{ accounts: ["other", "acme"] }, /app.installationId to one of 100 \(other\), 101 \(acme\)/],
  [{ app: { privateKey: "~/app.pem" } }, /app.privateKey is not an RSA private key/],
  [{ app: { id: 8 } }, /The GitHub App 8 could not sign in.*401/],
])("with %j the status says what to do", async (options, problem) => {
  const { world } = await withApp(options);

  expect((await channelStatus(world)).problems).toEqual([expect.stringMatching(problem)]);
});

test("a named installation, and a key on one line, will do", async () => {
  const app = { installationId: 101, privateKey: privateKey.replaceAll("\n", "\\n") };
  const { world } = await withApp({ app, accounts: ["other", "acme"] });

  expect(await channelStatus(world)).toMatchObject({ account: "homeward[bot]", problems: [] });
});
