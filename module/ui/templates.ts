import { modulePath } from "../foundry/id";

const compiled = new Map<string, Handlebars.TemplateDelegate>();
let loading: Promise<void> | undefined;

/** Loads every template, as the partial "swv/<path>" too. Hooks cannot await, so drawing is synchronous from then on. */
export function templatesLoaded(): Promise<void> {
  return (loading ??= load());
}

async function load(): Promise<void> {
  const paths = Object.fromEntries(__TEMPLATES__.map((name) => [`swv/${name}`, modulePath(`templates/${name}.hbs`)]));
  const templates = await foundry.applications.handlebars.loadTemplates(paths);
  templates.forEach((template, index) => compiled.set(__TEMPLATES__[index] ?? "", template));
}

export const templatesReady = (): boolean => compiled.size > 0;

/** `name` is a path under templates/, such as "scorpion/board". */
export function html(name: string, data: object): string {
  const template = compiled.get(name);
  if (!template) throw new Error(`The template ${name} is not loaded`);
  return template(data);
}
