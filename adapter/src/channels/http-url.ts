import { z } from "zod";

/** A server's address in the config file. A URL parser would silently drop a tab or a line break. */
export const httpUrl = z
  .string()
  .trim()
  .refine((text) => !/\p{Cc}/u.test(text), "must hold no control characters")
  .pipe(
    z.url({ protocol: /^https?$/, error: "must be a URL that starts with http:// or https://" }),
  )
  // An address is quoted in errors and logs, so it may hold no secret.
  .refine((text) => !URL.parse(text)?.username && !URL.parse(text)?.password, {
    error: "must hold no user name or password",
  });
