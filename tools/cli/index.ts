import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { description, name, version } from "../../package.json" with { type: "json" };
import { addInstallCommand } from "./install";
import { addMatchCommands } from "./matches";
import { addTableCommand } from "./table";

// This file runs as dist/node/cli.js.
const dist = fileURLToPath(new URL("..", import.meta.url));

const program = new Command(name).description(description).version(version).showHelpAfterError(false);
addTableCommand(program, dist);
addInstallCommand(program, dist);
addMatchCommands(program);
await program.parseAsync();
