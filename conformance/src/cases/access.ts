import { randomUUID } from "node:crypto";
import { operations } from "../contract/document.ts";
import { SESSIONS_FEATURES } from "../contract/limits.ts";
import { accepted, answered, type OperationId } from "../harness/answer.ts";
import type { Case, Profile } from "../harness/case.ts";
import { check } from "../harness/check.ts";
import { unknownSession } from "../steps/session.ts";

const BURST = 50;

function tokenCase(profile: Profile): Case {
  return {
    id: `access.token-${profile}`,
    profile,
    rule: `Every ${profile} operation answers 401 to a missing or wrong token.`,
    async run(context) {
      // None of these requests names anything real, so a daemon that lets them in loses nothing.
      const params = { ...unknownSession(), promptId: randomUUID(), requestId: randomUUID() };
      const body = { cwd: `/${randomUUID()}`, sessionScope: "thread" };
      for (const { id, requestSchema } of operations.filter((one) => one.profile === profile)) {
        for (const authorization of [undefined, "Bearer wrong"]) {
          const call = { params, headers: { authorization }, ...(requestSchema && { body }) };
          answered(await context.send(id as OperationId, call), "401");
        }
      }
    },
  };
}

export const accessCases: Case[] = [
  tokenCase("core"),
  tokenCase("sessions"),
  tokenCase("durable"),
  {
    id: "access.host",
    profile: "core",
    rule: "A Host that is neither local nor allowed gets 403, even with the token.",
    async run(context) {
      const headers = { host: "conformance.invalid" };
      answered(
        await context.send("restoreSession", { params: unknownSession(), body: {}, headers }),
        "403",
      );
    },
  },
  {
    id: "access.origin",
    profile: "core",
    rule: "An Origin that is neither local nor allowed gets 403, even with the token.",
    async run(context) {
      const headers = { origin: "https://conformance.invalid" };
      answered(
        await context.send("restoreSession", { params: unknownSession(), body: {}, headers }),
        "403",
      );
    },
  },
  {
    id: "access.burst",
    profile: "core",
    rule: "Each request of a burst is served, at once or after the Retry-After of a 429.",
    async run(context) {
      // A rate limit that we use up would be felt by a running daemon's other clients.
      context.daemon();
      const call = { params: unknownSession(), body: {} };
      const burst = Array.from({ length: BURST }, () => context.send("restoreSession", call));
      for (const answer of await Promise.all(burst)) answered(answer, "404");
    },
  },
  {
    id: "access.features",
    profile: "sessions",
    rule: "The capabilities name the features that core and sessions bring.",
    async run(context) {
      const { features } = accepted(await context.send("getCapabilities"));
      for (const feature of SESSIONS_FEATURES) {
        check(features.includes(feature), `The features lack ${feature}.`);
      }
    },
  },
  {
    id: "access.health",
    profile: "sessions",
    rule: "A serving daemon answers /health and /capabilities.",
    async run(context) {
      accepted(await context.send("getHealth"));
      accepted(await context.send("getCapabilities"));
    },
  },
];
