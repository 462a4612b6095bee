import { signal } from "@preact/signals";
import { preference } from "../preference.ts";

/** Kept by origin, port included, which a cookie is not. Empty while signed out. */
export const token = preference("token");
export const wasRejected = signal(false);

export function signIn(candidate: string): void {
  const fitsInHeader = /^[ -~]+$/.test(candidate);
  wasRejected.value = !fitsInHeader;
  token.value = fitsInHeader ? candidate : "";
}

export function signOut(): void {
  token.value = "";
}

/** The token in a sign-in link, or in its fragment alone. */
export function tokenInLink(link: string): string | undefined {
  const [, fragment] = /#(token=.*)/.exec(link) ?? [];
  return new URLSearchParams(fragment).get("token")?.trim();
}
