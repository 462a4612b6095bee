import type { PublicLaneConfig } from "./config.ts";

type Group = PublicLaneConfig["groups"][string];

interface RepositoryRules {
  /** `unapproved`: not for now, but a person can change that with `homeward allow`. */
  access: "allowed" | "refused" | "unapproved";
  requireMention: boolean | undefined;
}

/** What `groupPolicy` and `groups` say of one repository. The most specific entry wins. */
export function rulesFor(
  config: Pick<PublicLaneConfig, "groupPolicy" | "groups" | "requireMention">,
  repository: string,
  isApproved: (repository: string) => boolean,
): RepositoryRules {
  const entry = (name: string): Group | undefined =>
    Object.entries(config.groups).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
  const exact = entry(repository);
  const ofOwner = entry(repository.replace(/\/.*/, "/*"));
  const listed = exact !== undefined || ofOwner !== undefined;
  const requireMention = [exact, ofOwner, entry("*"), config]
    .map((settings) => settings?.requireMention)
    .find((setting) => setting !== undefined);

  switch (config.groupPolicy) {
    case "open":
      return { access: "allowed", requireMention };
    case "disabled":
      return { access: "refused", requireMention };
    case "allowlist":
      return { access: listed ? "allowed" : "refused", requireMention };
    case "pairing":
      return {
        access: listed || isApproved(repository) ? "allowed" : "unapproved",
        requireMention,
      };
  }
}
