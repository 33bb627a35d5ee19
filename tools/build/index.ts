import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { DIST } from "./files";
import { buildModule } from "./module";
import { buildNode } from "./node";
import { buildTable } from "./table";
import { buildZip } from "./zip";

// --quick builds only what the browser tests load.
const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;

if (!quick) rmSync(DIST, { recursive: true, force: true });
await Promise.all([buildModule(), buildTable(), quick || buildNode()]);
if (!quick) buildZip();
console.log(`Built ${quick ? "the module and the practice table" : "everything"} in dist/.`);
