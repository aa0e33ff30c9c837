import { App } from "cdktf";
import { SafetyChecks } from "cdktf-safe-aws";
import { examples } from ".";

const app = new App();
SafetyChecks.enable(app, { strict: true });
for (const [name, Stack] of Object.entries(examples)) new Stack(app, name);
app.synth();
