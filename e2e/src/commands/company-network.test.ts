import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import { systemClock } from "@homeward/base";
import { serveProxy, serveTls } from "@homeward/testkit/company-network.fixture.ts";
import { createGitHubStub } from "@homeward/testkit/github-stub";
import { expect, onTestFinished, test } from "vitest";
import { boundSession, gitHubUser } from "../user/github-user.fixture.ts";

/** No name is looked up: each leads to loopback. */
const NO_DNS = `--import=data:text/javascript,${encodeURIComponent(`
  import dns from "node:dns";
  const { lookup } = dns;
  dns.lookup = (_, ...rest) => lookup("127.0.0.1", ...rest);`)}`;

const NAMES = ["github.corp.test", "gitea.corp.test", "gitlab.corp.test", "telegram.corp.test"];

async function company() {
  const github = createGitHubStub({
    clock: systemClock,
    baseUrl: "https://github.corp.test/api/v3",
  });
  const tls = await serveTls(NAMES, async (request) => {
    const { url, method, headers } = request;
    if (!url.startsWith("https://github.")) return new Response(null, { status: 503 });
    return github.fetch(url, { method, headers, body: (await request.text()) || undefined });
  });
  const proxy = await serveProxy(tls.port);
  const user = await gitHubUser({ baseUrl: github.baseUrl, token: github.token });
  // OpenSSL reads the system's certificates from this file.
  const env = { NODE_OPTIONS: NO_DNS, HTTPS_PROXY: proxy.url, SSL_CERT_FILE: tls.certificateFile };
  return { github, tls, proxy, user, env: { ...env, HTTP_PROXY: proxy.url } };
}

test("behind a proxy and a company's certificate, every platform is reached and a comment is delivered", async () => {
  const { github, tls, proxy, user, env } = await company();
  const others = Object.fromEntries(
    ["gitea", "gitlab", "telegram"].map((type) => [
      type,
      {
        type,
        token: "1:secret",
        baseUrl: `https://${type}.corp.test`,
        ...(type === "gitea" ? { deliverToBoundSessions: true } : { allowedUsers: ["1"] }),
      },
    ]),
  );
  user.configure({ ...user.config, channels: { ...user.config.channels, ...others } });
  const pr = github.repository().openPull();

  const { client } = await user.serve([], { env });
  await boundSession(client, pr);
  pr.comment("reviewer", "Through the proxy.");
  await expect.poll(() => user.promptsWith("Through the proxy.")).toHaveLength(1);
  const status = await user.run(["status"], { env: { ...env, NODE_USE_ENV_PROXY: "1" } });

  expect(status.stdout).toContain("github");
  await expect.poll(() => new Set(tls.requests.map(({ host }) => host))).toEqual(new Set(NAMES));
  expect(new Set(proxy.asked)).toEqual(new Set(NAMES.map((name) => `${name}:443`)));
});

test("doctor signs in through the proxy, and names a certificate that the system does not know", async () => {
  const { user, env } = await company();
  const trusting = await user.run(["doctor"], { env });
  const doubting = await user.run(["doctor"], { env: { ...env, SSL_CERT_FILE: undefined } });

  expect(trusting.stdout).toMatch(/✓ channel github/);
  expect(doubting.stdout).toMatch(/✗ channel github.*certificate is refused.*NODE_EXTRA_CA_CERTS/);
});

/** What a process that has joined the network makes of each address. */
async function tryAll(env: object, urls: string[], ownUrl?: string, servers = {}) {
  const script = `
    import { joinNetwork, useProxy } from "@homeward/cli/network.ts";
    import { readNetworkFault } from "${new URL("../../../adapter/src/channels/network.ts", import.meta.url)}";
    const notices = joinNetwork(process.env, ${JSON.stringify(servers)}, ${JSON.stringify(ownUrl)});
    useProxy(process.env); // As doctor does, when it goes on to look for the daemon.
    const ends = ${JSON.stringify(urls)}.map((url) => fetch(url).then(({ status }) => status, readNetworkFault));
    console.log(JSON.stringify({ notices, ends: await Promise.all(ends) }));`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--input-type=module", "-e", script],
    {
      cwd: import.meta.dirname,
      env: { NODE_OPTIONS: NO_DNS, ...env },
    },
  );
  return JSON.parse(stdout);
}

test("NO_PROXY, loopback and our own daemon go direct, and what a proxy refuses never left", async () => {
  const names = ["a.inside.test", "localhost", "own.test", "outside.test"];
  const { port, certificateFile } = await serveTls(names);
  const proxy = await serveProxy();
  const env = {
    https_proxy: ` ${proxy.url.replace("http://", "")} `,
    NO_PROXY: "other.test, .inside.test",
    NODE_EXTRA_CA_CERTS: certificateFile,
  };
  const urls = [...names, "127.0.0.1", "[::1]"].map((name) => `https://${name}:${port}/`);
  const { ends } = await tryAll(env, urls, "http://own.test:4180");

  expect(ends.slice(0, 4)).toMatchObject([404, 404, 404, { neverSent: true }]);
  expect(proxy.asked).toEqual([`outside.test:${port}`]);
});

// Other systems answer on no loopback address but the first.
test.runIf(process.platform === "linux")(
  "a channel or a daemon anywhere in 127.0.0.0/8 is reached directly",
  async () => {
    const urls = [];
    for (const host of ["127.0.0.2", "127.8.9.10"]) {
      const server = createServer((_, response) => response.writeHead(204).end());
      await once(server.listen(0, host), "listening");
      onTestFinished(() => server.close().closeAllConnections());
      urls.push(`http://${host}:${(server.address() as AddressInfo).port}`);
    }
    const proxy = await serveProxy();
    const channels = { near: { baseUrl: urls[0] }, far: { baseUrl: "http://127.outside.test" } };
    const env = { HTTP_PROXY: proxy.url };
    const servers = { channels, daemons: [{ url: urls[1] }] };
    const { ends } = await tryAll(env, [...urls, channels.far.baseUrl], undefined, servers);

    expect(ends).toMatchObject([204, 204, { neverSent: true }]);
    expect(proxy.asked).toEqual(["127.outside.test:80"]);
  },
);

test("a proxy whose password has a bare % is used", async () => {
  const proxy = await serveProxy();
  await tryAll({ HTTPS_PROXY: proxy.url.replace("//", "//me:100%sure@") }, [
    "https://outside.test",
  ]);

  expect(proxy.asked).toEqual(["outside.test:443"]);
});

test.each([
  [{ NO_PROXY: "*" }, []],
  [
    { HTTPS_PROXY: "socks5://me:secret@127.0.0.1" },
    ["HTTPS_PROXY is not used: it must be like http://HOST:PORT."],
  ],
])("with %o requests go direct", async (settings, notices) => {
  const { port, certificateFile } = await serveTls(["outside.test"]);
  const env = {
    HTTPS_PROXY: (await serveProxy()).url,
    SSL_CERT_FILE: certificateFile,
    ...settings,
  };

  expect(await tryAll(env, [`https://outside.test:${port}/`])).toEqual({ notices, ends: [404] });
});
