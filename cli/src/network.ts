import { setGlobalProxyFromEnv } from "node:http";
import { isIPv4 } from "node:net";
import { unescape as decodeLeniently } from "node:querystring";
import { getCACertificates, setDefaultCACertificates } from "node:tls";

/** Node would proxy these too. Only its `http` module understands the range, and `fetch` does not. */
const LOOPBACK = [
  "localhost",
  ".localhost",
  "127.0.0.1",
  "127.0.0.0-127.255.255.255",
  "::1",
  "[::1]",
];
const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
/** The proxy is set for the whole process, so a later call must keep the hosts of an earlier one. */
const direct = new Set(LOOPBACK);

/** The part of the config that names servers. */
interface Servers {
  channels?: Record<string, object>;
  daemons?: object[];
}

/**
 * Sends this process's requests through the proxy that the environment names, but none to loopback or
 * to our own daemon. Answers with a notice for each variable that cannot be used.
 */
export function useProxy(env: NodeJS.ProcessEnv, ownUrl?: string): string[] {
  const read = (name: string): string => (env[name.toLowerCase()] || env[name] || "").trim();
  const notices: string[] = [];
  const proxies: Record<string, string> = {};
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY"].filter(read)) {
    const url = URL.parse(SCHEME.test(read(name)) ? read(name) : `http://${read(name)}`);
    if (url !== null && /^https?:$/.test(url.protocol)) proxies[name] = withEscapedLogin(url);
    // The value is not quoted, since it may hold a password.
    else notices.push(`${name} is not used: it must be like http://HOST:PORT.`);
  }
  const exempt = read("NO_PROXY").split(/[\s,]+/);
  if (ownUrl !== undefined) direct.add(new URL(ownUrl).hostname);
  if (Object.keys(proxies).length > 0 && !exempt.includes("*")) {
    const NO_PROXY = [...exempt, ...direct].filter(Boolean).join(",");
    setGlobalProxyFromEnv({ ...proxies, NO_PROXY });
  }
  return notices;
}

/** Node throws on a password with a bare `%`, which is how people type one. */
function withEscapedLogin(url: URL): string {
  for (const part of ["username", "password"] as const) {
    url[part] = encodeURIComponent(decodeLeniently(url[part]));
  }
  return url.href;
}

/** For the commands that reach beyond this machine: loading the certificates takes a tenth of a second. */
export function joinNetwork(env: NodeJS.ProcessEnv, servers: Servers, ownUrl?: string): string[] {
  for (const host of loopbackHostsIn(servers)) direct.add(host);
  setDefaultCACertificates([...getCACertificates("default"), ...getCACertificates("system")]);
  return useProxy(env, ownUrl);
}

/** `fetch` knows no ranges, so each address in 127.0.0.0/8 that a setting names is listed by itself. */
function loopbackHostsIn({ channels = {}, daemons = [] }: Servers): string[] {
  return [...Object.values(channels), ...daemons]
    .flatMap((settings) => Object.values(settings))
    .map((value) => (typeof value === "string" && URL.parse(value)?.hostname) || "")
    .filter((host) => isIPv4(host) && host.startsWith("127."));
}
