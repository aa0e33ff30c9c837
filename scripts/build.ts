// Writes dist/ anew.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./compile";
import { ROOT, writeFiles } from "./project";

const files = compile();
rmSync(join(ROOT, "dist"), { recursive: true, force: true });
writeFiles(join(ROOT, "dist"), files);
