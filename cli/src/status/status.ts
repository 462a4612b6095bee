import type { Schemas } from "@homeward/sdk";
import type { Owner } from "../home/owner.ts";

/** What `homeward status --json` prints. A relay has no sessions. */
export type Status = Omit<Owner, "token"> &
  Schemas["ChannelsStatus"] & {
    home: string;
    attention: Schemas["Attention"];
    sessions?: Schemas["Session"][];
  };
