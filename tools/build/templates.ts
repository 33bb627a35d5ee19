import Handlebars from "handlebars";

/** Finds each `{{name}}` that has no arguments. */
class BareNames extends Handlebars.Visitor {
  readonly found: hbs.AST.Position[] = [];

  override MustacheStatement({ path, params, hash }: hbs.AST.MustacheStatement): void {
    const { original } = path as hbs.AST.PathExpression;
    if (params.length === 0 && !hash && /^(?!this$)\w+$/.test(original)) this.found.push(path.loc.start);
  }
}

/**
 * Writes `{{name}}` as `{{./name}}`. Handlebars would otherwise call a helper of that name in place of reading the
 * value, and Foundry, the system and every module register theirs in one list.
 */
export function withoutHelperClashes(template: string): string {
  const names = new BareNames();
  names.accept(Handlebars.parseWithoutProcessing(template));
  const lines = template.split("\n");
  for (const { line, column } of names.found.toReversed()) {
    const text = lines[line - 1] ?? "";
    lines[line - 1] = `${text.slice(0, column)}./${text.slice(column)}`;
  }
  return lines.join("\n");
}
