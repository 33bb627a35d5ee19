export const MODULE_ID = "sting-wing-vine";

/** The address of one of the module's files. It has no leading slash, so that it works behind a route prefix. */
export const modulePath = (path: string): string => `modules/${MODULE_ID}/${path}`;

export const art = (name: string): string => modulePath(`art/${name}.svg`);

/** The update path of one of our flags. */
export const flagPath = (key: string): string => `flags.${MODULE_ID}.${key}`;

export const readFlag = (document: object, key: string): unknown => foundry.utils.getProperty(document, flagPath(key));
