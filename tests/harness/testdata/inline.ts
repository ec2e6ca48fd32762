// Previews and runs the project that this file is copied into, with no language host.

import * as path from "node:path";
import { LocalWorkspace } from "@pulumi/pulumi/automation";

async function program(): Promise<Record<string, unknown>> {
    const { default: outputs } = await import(path.join(__dirname, "index.js"));
    return outputs;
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
