import { modulePath } from "../foundry/id";

const compiled = new Map<string, Handlebars.TemplateDelegate>();
const loads = new Map<string, Promise<void>>();

/** The pauses before each further try at a template that did not arrive. */
const RETRY_MS = [100, 1000];

async function load(name: string, failures = 0): Promise<void> {
  try {
    const paths = { [`swv/${name}`]: modulePath(`templates/${name}.hbs`) };
    const [template] = await foundry.applications.handlebars.loadTemplates(paths);
    if (template) compiled.set(name, template);
  } catch (error) {
    const pause = RETRY_MS[failures];
    if (pause === undefined) {
      // Whoever next needs the template starts afresh.
      loads.delete(name);
      throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
    await load(name, failures + 1);
  }
}

/**
 * Loads the named templates, or all of them, each also as the partial "swv/<name>". Hooks cannot await, so drawing
 * needs them to be loaded already.
 */
export async function templatesLoaded(names: string[] = __TEMPLATES__): Promise<void> {
  for (const name of names) if (!loads.has(name)) loads.set(name, load(name));
  await Promise.all(names.map((name) => loads.get(name)));
}

export const templatesReady = (): boolean => compiled.size === __TEMPLATES__.length;

/** `name` is a path under templates/, such as "scorpion/board". */
export function html(name: string, data: object): string {
  const template = compiled.get(name);
  if (!template) throw new Error(`The template ${name} is not loaded`);
  return template(data);
}

/** For hot reload during development. */
export function replaceTemplate(name: string, source: string): void {
  const template = Handlebars.compile(source, { preventIndent: true });
  Handlebars.registerPartial(`swv/${name}`, template);
  compiled.set(name, template);
}
