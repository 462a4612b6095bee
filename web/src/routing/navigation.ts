import { signal } from "@preact/signals";
import { signInByLink, tokenInLink } from "../daemon/sign-in.ts";
import { hrefOf, parseRoute, type Route } from "./route.ts";

export const route = signal<Route>({ view: "sessions" });

export function followAddress(): void {
  addEventListener("hashchange", readAddress);
  readAddress();
}

export function goTo(next: Route): void {
  location.hash = hrefOf(next);
}

/** Changes the address with no new entry in the history. */
export function replaceRoute(next: Route): void {
  route.value = next;
  history.replaceState(null, "", hrefOf(next));
}

function readAddress(): void {
  const token = tokenInLink(location.hash);
  if (token === undefined) {
    route.value = parseRoute(location.hash);
  } else {
    replaceRoute(route.peek());
    signInByLink(token);
  }
}
