const STATUS_BY_CODE = {
  invalid_request: 400,
  channel_ambiguous: 400,
  channel_not_found: 404,
  event_not_found: 404,
  item_not_found: 404,
  pr_not_found: 404,
  event_not_dead: 409,
  item_not_dismissible: 409,
  pr_ambiguous: 409,
  no_follower: 422,
} as const;

type Code = keyof typeof STATUS_BY_CODE;

/** An expected failure of a `/channels` route, under one of the contract's codes. */
export class Refusal extends Error {
  readonly code: Code;
  readonly status: (typeof STATUS_BY_CODE)[Code];

  constructor(code: Code, message: string) {
    super(message);
    this.code = code;
    this.status = STATUS_BY_CODE[code];
  }
}
