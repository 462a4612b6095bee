import type { TargetedSubmitEvent, VNode } from "preact";
import { Failure } from "../controls/failure.tsx";
import { Field, textOf } from "../controls/field.tsx";
import { isSigningIn, signIn, signInFault, tokenInLink } from "../daemon/sign-in.ts";
import { Markdown } from "../markdown/markdown.tsx";
import { words } from "../words/language.ts";
import { Brand, Preferences } from "./top-bar.tsx";

export function SignInView(): VNode {
  const text = words.value.signIn;
  const fault = signInFault.value;
  return (
    <>
      <header class="top-bar signed-out">
        <Brand />
        <Preferences />
      </header>
      <main>
        <form class="sign-in stack" onSubmit={submit}>
          <h1>{text.title}</h1>
          <Markdown text={text.how} />
          <Field label={text.token}>
            <input name="token" type="password" required autocomplete="off" />
          </Field>
          <Failure error={fault === "rejected" ? text.rejected : fault} />
          <button type="submit" class="primary" aria-disabled={isSigningIn.value}>
            {isSigningIn.value ? words.value.shell.working : text.title}
          </button>
        </form>
      </main>
    </>
  );
}

function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
  event.preventDefault();
  const pasted = textOf(new FormData(event.currentTarget), "token");
  if (!isSigningIn.value) void signIn(tokenInLink(pasted) ?? pasted);
}
