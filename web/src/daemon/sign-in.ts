import { type ClientOptions, createClient, DaemonError, unwrap } from "@homeward/sdk";
import { signal } from "@preact/signals";
import { preference } from "../preference.ts";

const UNAUTHORIZED = 401;
const FITS_IN_HEADER = /^[ -~]+$/;
const CHECK_TIMEOUT_MS = 10_000;

/** Kept by origin, port included, which a cookie is not. Empty while signed out. */
export const token = preference("token");
export const signInFault = signal<"rejected" | Error>();
export const isSigningIn = signal(false);

export function optionsWith(bearer: string): ClientOptions {
  return {
    // The page's own folder, so that a proxy may serve it all under a prefix.
    baseUrl: new URL(".", location.href).href.replace(/\/$/, ""),
    token: bearer,
    // The browser's cache would keep the answers on disk after signing out.
    fetch: (request, init) => fetch(request, { ...init, cache: "no-store" }),
  };
}

/** Only a token that the daemon has accepted is kept, so an old link cannot replace a good one. */
export async function signIn(candidate: string): Promise<void> {
  signInFault.value = undefined;
  isSigningIn.value = true;
  const fault = await findFault(candidate);
  if (fault === undefined) token.value = candidate;
  signInFault.value = fault;
  isSigningIn.value = false;
}

/** With no token to lose it is kept at once, or a reload would lose the link's. A poll then checks it. */
export function signInByLink(candidate: string): void {
  if (token.peek() !== "" || !FITS_IN_HEADER.test(candidate)) return void signIn(candidate);
  signInFault.value = undefined;
  token.value = candidate;
}

async function findFault(candidate: string): Promise<typeof signInFault.value> {
  if (!FITS_IN_HEADER.test(candidate)) return "rejected";
  try {
    const client = createClient({ ...optionsWith(candidate), timeoutMs: CHECK_TIMEOUT_MS });
    await unwrap(client.GET("/capabilities"));
    return undefined;
  } catch (error) {
    return isRejection(error) ? "rejected" : (error as Error);
  }
}

export function isRejection(error: unknown): boolean {
  return error instanceof DaemonError && error.status === UNAUTHORIZED;
}

/** Whatever holds the user's data watches `token`, and forgets it all when that is empty. */
export function signOut(fault?: "rejected"): void {
  token.value = "";
  signInFault.value = fault;
}

/** The token in a sign-in link, or in its fragment alone. */
export function tokenInLink(link: string): string | undefined {
  const [, fragment] = /#(token=.*)/.exec(link) ?? [];
  return new URLSearchParams(fragment).get("token")?.trim();
}
