import { setGlobalProxyFromEnv } from "node:http";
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
    if (url !== null && /^https?:$/.test(url.protocol)) proxies[name] = url.href;
    // The value is not quoted, since it may hold a password.
    else notices.push(`${name} is not used: it must be like http://HOST:PORT.`);
  }
  const exempt = read("NO_PROXY").split(/[\s,]+/);
  if (Object.keys(proxies).length > 0 && !exempt.includes("*")) {
    const own = ownUrl === undefined ? [] : [new URL(ownUrl).hostname];
    const NO_PROXY = [...exempt, ...LOOPBACK, ...own].filter(Boolean).join(",");
    setGlobalProxyFromEnv({ ...proxies, NO_PROXY });
  }
  return notices;
}

/** For the commands that reach beyond this machine: loading the certificates takes a tenth of a second. */
export function joinNetwork(env: NodeJS.ProcessEnv, ownUrl?: string): string[] {
  setDefaultCACertificates([...getCACertificates("default"), ...getCACertificates("system")]);
  return useProxy(env, ownUrl);
}
