// Previews and runs the project that this file is copied into, with no language host.

import { createRequire } from "node:module";
import { LocalWorkspace } from "@pulumi/pulumi/automation";

async function program(): Promise<Record<string, unknown>> {
    const load = createRequire(__filename);
    delete load.cache[load.resolve("./index.js")]; // or only the preview would run it
    return load("./index.js");
}

async function main(): Promise<void> {
    const stack = await LocalWorkspace.selectStack({ stackName: "test", workDir: "." }, { program });
    await stack.preview();
    await stack.up();
}

// Pulumi's own handler of unhandled errors would leave the exit code at 0.
main().catch((error: unknown) => {
    console.error(error);
    process.exit(1);
});
