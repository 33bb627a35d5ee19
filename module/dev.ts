// The entry point of `npm run dev`. No release includes this file.
import "./main";
import { MODULE_ID } from "./foundry/id";
import { refreshViews } from "./ui/refresh";
import { replaceTemplate } from "./ui/templates";

// Foundry reloads a template under its path and renders its own windows again, but ours are kept and drawn by name.
Hooks.on("hotReload", ({ packageId, path, content }) => {
  if (packageId !== MODULE_ID) return;
  const name = /\btemplates\/(.+)\.hbs$/.exec(path.replaceAll("\\", "/"))?.[1];
  if (name) replaceTemplate(name, content);
  refreshViews();
});
