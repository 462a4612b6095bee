import { render } from "preact";
import { App } from "./shell/app.tsx";
import { followAddress } from "./shell/navigation.ts";

followAddress();
render(<App />, document.body);
