import parseGitUrl from "git-url-parse";

/** `host:owner/name`, with the user left to ssh's config. Git reads it, and the library does not. */
const SCP_WITHOUT_USER = /^([\w.-]+):(?!\/)/;

/** A hosted repository. `host` and `repository` compare with those of a `PrAddress`. */
export interface Repository {
  host: string;
  /** `owner/name`, in lower case. */
  repository: string;
  /** Its web page, with no credentials. */
  url: string;
  /** Then `host` lacks the web server's port and path, and `url` is only likely. */
  bySsh?: true;
}

/**
 * Reads an https, ssh or scp-style remote. A path on disk is hosted nowhere. `realHost` takes the
 * place of a host that is an alias.
 */
export function parseRemote(remoteUrl: string, realHost?: string): Repository | undefined {
  const remote = attemptParse(remoteUrl.trim());
  if (!remote?.resource || !remote.owner || !remote.name) return undefined;
  const isWeb = remote.protocol === "http" || remote.protocol === "https";
  // An ssh port says nothing about the web server's.
  const port = isWeb && remote.port ? `:${remote.port}` : "";
  const name = (realHost ?? remote.resource)
    .toLowerCase()
    .replace(/^(?:www\.|ssh\.(?=github\.com$))/, "");
  const path = `${remote.owner}/${remote.name}`;
  return {
    host: name + port,
    repository: path.toLowerCase(),
    url: `${isWeb ? remote.protocol : "https"}://${name}${port}/${path}`,
    ...(!isWeb && { bySsh: true }),
  };
}

/** The host as ssh is given it, for a remote that git reaches by ssh. */
export function sshHostOf(remoteUrl: string): string | undefined {
  const remote = attemptParse(remoteUrl.trim());
  return remote?.protocol === "ssh" ? remote.resource : undefined;
}

export function isSameRepository(
  one: Pick<Repository, "host" | "repository">,
  other: Pick<Repository, "host" | "repository"> | undefined,
): boolean {
  return one.host === other?.host && one.repository === other.repository;
}

/** An ssh remote has neither the web server's port nor its path, which a forge's own names have. */
export function isSshRemoteOf(
  remote: Repository | undefined,
  { host, repository }: Pick<Repository, "host" | "repository">,
): boolean {
  if (!remote?.bySsh || remote.host !== host.replace(/[:/].*/, "")) return false;
  return `/${repository}`.endsWith(`/${remote.repository}`);
}

function attemptParse(remoteUrl: string): parseGitUrl.GitUrl | undefined {
  // The library takes a bare `owner/name` to be on GitHub, but to git that is a relative path.
  if (!remoteUrl.includes(":")) return undefined;
  try {
    return parseGitUrl(remoteUrl.replace(SCP_WITHOUT_USER, "ssh://$1/"));
  } catch {
    return undefined;
  }
}
