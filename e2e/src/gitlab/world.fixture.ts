import { createWorld } from "@homeward/conformance/world";
import { createGitLabStub, type StubOptions } from "@homeward/testkit/gitlab-stub";

export const SECRET = "a webhook secret";

/** A world with a GitLab, and a channel for it that hears writers and watches the usual events. */
export async function gitLabWorld(settings = {}, options: Partial<StubOptions> = {}) {
  const otherChannels: Record<string, unknown> = {};
  const world = await createWorld({
    channel: { deliverToBoundSessions: false, prWatchEvents: [] },
    otherChannels,
    elsewhere: (request) => gitlab.fetch(request),
  });
  const gitlab = createGitLabStub({ clock: world.clock, ...options });

  function configure(keys: object) {
    otherChannels.gitlab = {
      type: "gitlab",
      baseUrl: gitlab.baseUrl,
      token: gitlab.token,
      ...keys,
    };
    return world.restart();
  }

  await configure({
    deliverToBoundSessions: true,
    senderPolicy: "writers",
    prWatchEvents: ["ci_failure", "ci_passed", "merge_conflict", "head_change", "state_change"],
    webhookSecret: SECRET,
    ...settings,
  });
  return { world, gitlab, configure, project: gitlab.project() };
}

/** A session that has bound a merge request in a subgroup, on which all is quiet. */
export async function followedMr(settings = {}, options: Partial<StubOptions> = {}, opening = {}) {
  const begun = await gitLabWorld(settings, options);
  const { world, gitlab, project } = begun;
  const mr = project.openMergeRequest(opening);
  const session = await world.startSession();
  await session.bind(mr);
  await world.poll(2);
  return {
    ...{ ...begun, mr, session },
    /** The headline of each prompt so far, after enough polls for any repeat. */
    async news() {
      await world.poll(4);
      return session.received().map((text) => /^\[GitLab\] ([^:]+)/m.exec(text)?.[1]);
    },
    async requestsOf(polls: number) {
      gitlab.requests.length = 0;
      await world.poll(polls);
      return [...gitlab.requests];
    },
  };
}
