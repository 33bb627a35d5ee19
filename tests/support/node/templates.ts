import { Script } from "node:vm";

const scripts = new Map<string, Script>();

/** Has a tab's Handlebars compile each template once for all tabs, since compiling costs more than most tests' drawing. */
export function shareCompiledTemplates(global): void {
  const { Handlebars } = global;
  Handlebars.compile = (source: string, options = {}) => {
    const precompile = () => new Script(`(${Handlebars.precompile(source, { ...options })})`);
    let template;
    const render = (...args: unknown[]) => {
      template ??= Handlebars.template(
        scripts.getOrInsertComputed(JSON.stringify(options) + source, precompile).runInContext(global),
      );
      return template(...args);
    };
    // Handlebars calls a partial only if it is an instance of the tab's own Function.
    return Object.setPrototypeOf(render, global.Function.prototype);
  };
}
