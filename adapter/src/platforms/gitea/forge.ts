import { hostOf, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { ChannelContext } from "../../channels/channel.ts";
import { createSlots } from "../../delivery/scheduler.ts";
import { createPullChannel, type PullChannel } from "../../pulls/channel.ts";
import { watchesMergeState } from "../../pulls/config.ts";
import { type Answer, success } from "../../pulls/forge/answer.ts";
import type { Forge } from "../../pulls/forge/forge.ts";
import type { HttpOptions } from "../../pulls/forge/http.ts";
import type { Subject } from "../../pulls/forge/observation.ts";
import { explainFailure, readChecks } from "./ci.ts";
import { type Client, createClient } from "./client.ts";
import type { GiteaConfig } from "./config.ts";
import { readComments, readResolvedThreads, readReviews } from "./feedback.ts";
import { createProbe } from "./probe.ts";
import { findPull, subjectOf } from "./pulls.ts";
import { GITEA_WEBHOOKS } from "./webhooks.ts";
import { readWriters } from "./writers.ts";

/** Gitea runs git to answer for a pull request, often on a small machine. */
const PROBES_AT_ONCE = 4;
/** A probe that takes longer goes on, but holds up no other. */
const SLOT_HOLD_MS = 2 * SECOND_MS;

export function createGiteaChannel(config: GiteaConfig, context: ChannelContext): PullChannel {
  return createPullChannel(config, context, createGiteaForge(config, context));
}

export function createGiteaForge(config: GiteaConfig, options: HttpOptions): Forge {
  const client = createClient(config, options);
  const probe = createProbe(client, options.clock, watchesMergeState(config));
  const inTurn = createSlots(options.clock, PROBES_AT_ONCE, SLOT_HOLD_MS);
  let viewer: Answer<string> | undefined;

  return {
    name: client.name,
    host: hostOf(client.root),
    webhooks: GITEA_WEBHOOKS,
    checksUrl: ({ url }) => url,
    howToReply: ({ repository, number }) =>
      `To answer in a thread, POST to /repos/${repository}/pulls/${number}/reviews a review with ` +
      'the "event" COMMENT, whose "comments" give its "path", its line as "new_position", and a "body".',
    timeAt: client.timeAt,
    async signIn(): Promise<Answer<string>> {
      if (!viewer?.ok) viewer = await readViewer(client);
      return viewer;
    },
    findPulls: (names) =>
      Promise.all(
        names.map(async (name): Promise<Answer<Subject>> => {
          const pull = await inTurn(() => findPull(client, name));
          return pull.ok ? success(subjectOf(pull.value)) : pull;
        }),
      ),
    probe: (subjects) => subjects.map((subject) => inTurn(() => probe(subject))),
    comments: (subject, sinceMs) => readComments(client, subject, sinceMs),
    reviews: (subject, sinceMs, isKnown) => readReviews(client, subject, sinceMs, isKnown),
    checks: (subject) => readChecks(client, subject),
    explainFailure: (subject, checks) => explainFailure(client, subject, checks),
    resolvedThreads: (subject, threadIds) => readResolvedThreads(client, subject, threadIds),
    writers: (repository) => readWriters(client, repository),
    limits: client.limits,
  };
}

function readViewer(client: Client): Promise<Answer<string>> {
  return client.get(
    "/user",
    z.object({ login: z.string() }).transform(({ login }) => login),
  );
}
