import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import sirv from "sirv";

const HOST = "127.0.0.1";
const DEFAULT_PORT = 30013;
const MODULE_ROUTE = "/modules/sting-wing-vine";

export interface ServedTable {
  url: string;
  server: Server;
}

/** Serves the table and the module from a dist/ folder. `prefix` is a route prefix, such as "/foundry". */
export async function serveTable(dist: string, port: number, prefix = ""): Promise<ServedTable> {
  const mounts = [
    { route: prefix + MODULE_ROUTE, serve: sirv(join(dist, "sting-wing-vine"), { dev: true, etag: true }) },
    { route: prefix, serve: sirv(join(dist, "table"), { dev: true, etag: true }) },
  ];
  const server = createServer((request, response) => {
    const url = request.url ?? "/";
    const mount = mounts.find(({ route }) => url.startsWith(`${route}/`));
    if (!mount) return void response.writeHead(404).end();
    request.url = url.slice(mount.route.length);
    mount.serve(request, response);
  });
  await once(server.listen(port, HOST), "listening");
  const address = server.address();
  return { url: `http://${HOST}:${typeof address === "object" ? address?.port : port}${prefix}/`, server };
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text.trim()) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

/** The address has been printed, so nothing is lost where there is no browser to open. */
function openInBrowser(url: string): void {
  const openers: Record<string, string> = { darwin: "open", win32: "explorer" };
  spawn(openers[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}

export function addTableCommand(program: Command, dist: string): void {
  program
    .command("table")
    .description("serve the practice table, where the games run without Foundry")
    .option("--port <number>", "the port to listen on; 0 takes any free one", parsePort, DEFAULT_PORT)
    .option("--open", "also open it in your browser, when run from a terminal")
    .action(async ({ port, open }: { port: number; open?: boolean }) => {
      const { url } = await serveTable(dist, port).catch((error: NodeJS.ErrnoException) => {
        const cause = error.code === "EADDRINUSE" ? "it is in use" : error.message;
        return program.error(`Cannot listen on port ${port}: ${cause}. Choose another with --port.`);
      });
      console.log(`The practice table is at ${url}\nPress Ctrl+C to stop it.`);
      if (open && process.stdout.isTTY) openInBrowser(url);
    });
}
