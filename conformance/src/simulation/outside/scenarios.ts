import * as fc from "fast-check";
import { pick, record, weighted } from "../scenario/arbitrary.ts";
import {
  type Scenario,
  SESSIONS,
  type SetUp,
  type Step,
  USUAL_SET_UP,
} from "../scenario/scenario.ts";

// Only the daemon is judged here. So GitHub makes no trouble, and each round sends a prompt into a
// fault of the daemon or of the way to it.

const pull = fc.nat(1);
const session = fc.nat(SESSIONS - 1);
const bind = record<Step & { do: "bind" }>({ do: pick("bind"), session, pull });

const speech = {
  author: pick("reviewer", "reviewer", "reviewer", "maintainer"),
  addressed: fc.boolean(),
  turn: weighted([9, pick("reply")], [1, pick("fail")]),
};

const news = weighted<Step>(
  [6, record({ do: pick("comment"), subject: pull, ...speech })],
  [1, record({ do: pick("review"), pull, inline: fc.nat(2), draft: pick(false), ...speech })],
  [2, record({ do: pick("check"), pull, change: pick("fail", "another-fails") })],
  [1, record({ do: pick("push"), pull })],
);

const deed = weighted<Step>(
  [3, bind],
  [2, record({ do: pick("unbind"), session, pull })],
  [6, record({ do: pick("type", "hold", "hold", "fill", "release", "sleep"), session })],
  [2, record({ do: pick("archive", "archive", "delete"), session })],
  [1, record({ do: pick("catalog", "kill-adapter", "replay") })],
);

/** A session that sleeps answers its first prompt with a 404, so the second is the one that gets a 202. */
const atPrompt = { do: pick("trap"), route: pick("prompt"), skip: fc.nat(1), times: pick(1) };

const fault = weighted<Step>(
  [5, record({ ...atPrompt, effect: pick("response-lost", "garbled", "adapter-dies-after") })],
  [3, record({ ...atPrompt, effect: pick("daemon-dies-after") })],
  [2, record({ ...atPrompt, effect: pick("request-delayed", "request-lost") })],
  [
    1,
    record({
      ...atPrompt,
      route: pick("resume", "detach", "settle", "turn"),
      effect: pick("daemon-dies-after", "daemon-dies-before", "response-lost"),
    }),
  ],
  [2, record({ do: pick("kill-daemon"), daemon: pick(0), downForPolls: fc.nat(1) })],
);

const round = fc
  .tuple(fc.array(deed, { maxLength: 2 }), news, fault)
  .map(([deeds, event, trouble]): Step[] => [...deeds, event, trouble, { do: "poll" }]);

const setUp = record<Pick<SetUp, "lanes" | "lastSession">>({
  lanes: pick("private", "both"),
  lastSession: pick("default", "channel", "agent"),
});

export const daemonScenarios: fc.Arbitrary<Scenario> = fc.noBias(
  fc
    .tuple(setUp, fc.array(bind, { maxLength: 2 }), fc.array(round, { minLength: 4, maxLength: 7 }))
    .map(([chosen, binds, rounds]) => ({
      setUp: { ...USUAL_SET_UP, ...chosen },
      steps: [
        ...[0, 1].map((both): Step => ({ do: "bind", session: both, pull: both })),
        ...binds,
        ...rounds.flat(),
      ],
    })),
);
