import Handlebars from "handlebars";

/** Finds each `{{name}}` that has no arguments. */
class BareNames extends Handlebars.Visitor {
  readonly found: { name: string; line: number }[] = [];

  /** A block parameter, as in `{{#each list as |item|}}`, comes before any helper, so it may stand bare. */
  readonly #blockParams: string[] = [];

  override Program(program: hbs.AST.Program): void {
    const params = program.blockParams ?? [];
    this.#blockParams.push(...params);
    super.Program(program);
    this.#blockParams.length -= params.length;
  }

  override MustacheStatement({ path, params, hash }: hbs.AST.MustacheStatement): void {
    const { original } = path as hbs.AST.PathExpression;
    if (params.length === 0 && !hash && /^(?!this$)\w+$/.test(original) && !this.#blockParams.includes(original))
      this.found.push({ name: original, line: path.loc.start.line });
  }
}

/**
 * Returns a template, or throws if it has a bare `{{name}}`. Handlebars would call a helper of that name in place of
 * reading the value, and Foundry, the system and every module register their helpers in one list.
 */
export function checkTemplate(path: string, template: string): string {
  const names = new BareNames();
  names.accept(Handlebars.parseWithoutProcessing(template));
  const faults = names.found.map(({ name, line }) => `${path}:${line}: write {{./${name}}} in place of {{${name}}}.`);
  if (faults.length > 0) throw new Error(faults.join("\n"));
  return template;
}
