/** Names that the language, the DOM and Handlebars probe on any object. */
const PROBED = ["then", "toJSON", "toHTML", "length", "nodeType", "handleEvent"];

type Optional = string[] | ((key: string, object: object) => boolean);

export function notProvided(name: string): never {
  throw new Error(`The practice table does not provide ${name}. If Foundry does, add it to sandbox/.`);
}

export function deprecated(name: string, instead: string): never {
  throw new Error(`${name} is deprecated or gone in this version of Foundry. Use ${instead}.`);
}

/**
 * Makes reading an unknown name throw, on a plain object or on the prototype of a root class.
 * `optional` lists names that may be absent in Foundry too. The `in` operator never throws.
 */
export function strict<T extends object>(name: string, target: T, optional: Optional = []): T {
  const isOptional = Array.isArray(optional) ? (key: string) => optional.includes(key) : optional;
  const guard = new Proxy(
    {},
    {
      get(base, key, receiver) {
        if (typeof key === "symbol" || key in base) return Reflect.get(base, key, receiver);
        return PROBED.includes(key) || isOptional(key, receiver) ? undefined : notProvided(`${name}.${key}`);
      },
    },
  );
  return Object.setPrototypeOf(target, guard);
}
