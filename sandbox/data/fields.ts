import { asData, type Data, deepClone, isData } from "../core/objects";
import { clamp, normalizeDegrees } from "../core/utils";

type Choices = Data | unknown[];

export interface FieldOptions {
  required?: boolean;
  nullable?: boolean;
  initial?: unknown;
  label?: string;
  hint?: string;
  choices?: Choices | (() => Choices);
  validate?(value: unknown): boolean | undefined;
  blank?: boolean;
  trim?: boolean;
  integer?: boolean;
  positive?: boolean;
  min?: number;
  max?: number;
  step?: number;
}

/** A field cleans a stored value, checks it, and turns it into what the model exposes. */
export class DataField {
  static get _defaults(): FieldOptions {
    return {};
  }

  declare required?: boolean;
  declare nullable?: boolean;
  declare initial?: unknown;
  declare choices?: FieldOptions["choices"];
  declare label: string;
  declare hint: string;
  name = "";
  parent: DataField | undefined;

  constructor(readonly options: FieldOptions = {}) {
    const { validate: _ignored, ...settings } = { ...new.target._defaults, ...options };
    Object.assign(this, { required: false, nullable: false, label: "", hint: "" }, settings);
  }

  get fieldPath(): string {
    return [this.parent?.fieldPath, this.name].filter(Boolean).join(".");
  }

  getInitialValue(source?: Data): unknown {
    if (this.initial !== undefined) {
      return typeof this.initial === "function" ? this.initial(source) : deepClone(this.initial);
    }
    if (!this.required) return undefined;
    return this.nullable ? null : this._empty(source);
  }

  /** `source` is the object that holds the value. */
  clean(value: unknown, source?: Data): unknown {
    if (value === null && this.nullable) return null;
    return value === undefined || value === null ? this.getInitialValue(source) : this._cast(value, source);
  }

  /** Throws on an invalid value. */
  check(value: unknown, source?: Data): void {
    if (value === undefined || value === null) {
      if (value === null ? !this.nullable : this.required) this._fail(`may not be ${value}`);
      return;
    }
    this._check(value, source);
    const choices = choicesOf(this);
    const allowed = Array.isArray(choices) ? choices.map(String) : choices && Object.keys(choices);
    if (allowed && value !== "" && !allowed.includes(String(value))) this._fail(`${value} is not a valid choice`);
    if (this.options.validate?.(value) === false) this._fail("is not a valid value");
  }

  initialize(value: unknown, _model?: object): unknown {
    return value;
  }

  protected _empty(_source?: Data): unknown {
    return undefined;
  }

  protected _cast(value: unknown, _source?: Data): unknown {
    return value;
  }

  protected _check(_value: unknown, _source?: Data): void {}

  protected _fail(problem: string): never {
    throw new Error(`Validation error: ${this.fieldPath}: ${problem}`);
  }
}

export function choicesOf({ choices }: DataField): Choices | undefined {
  return typeof choices === "function" ? choices() : choices;
}

export class BooleanField extends DataField {
  static override get _defaults(): FieldOptions {
    return { required: true, initial: false };
  }

  protected override _cast(value: unknown): boolean {
    return typeof value === "string" ? value === "true" : Boolean(value);
  }
}

export class NumberField extends DataField {
  static override get _defaults(): FieldOptions {
    return { nullable: true };
  }

  declare min?: number;
  declare max?: number;
  declare step?: number;
  declare integer?: boolean;
  declare positive?: boolean;

  protected override _cast(value: unknown): number | null {
    if (value === "" && this.nullable) return null;
    const number = this.integer ? Math.round(Number(value)) : Number(value);
    return clamp(number, this.min ?? -Infinity, this.max ?? Infinity);
  }

  protected override _check(value: unknown): void {
    if (!Number.isFinite(value)) this._fail("must be a finite number");
    if (this.positive && Number(value) <= 0) this._fail("must be a positive number");
  }
}

export class AngleField extends NumberField {
  static override get _defaults(): FieldOptions {
    return { required: true, nullable: false, initial: 0 };
  }

  protected override _cast(value: unknown): number {
    return normalizeDegrees(Number(value));
  }
}

export class StringField extends DataField {
  declare blank: boolean;
  declare trim: boolean;

  constructor(options: FieldOptions = {}) {
    super(options);
    this.blank ??= !options.choices;
    this.trim ??= true;
  }

  protected override _empty(): unknown {
    return this.blank ? "" : undefined;
  }

  protected override _cast(value: unknown): unknown {
    const text = this.trim ? String(value).trim() : String(value);
    return text === "" && !this.blank && this.nullable ? null : text;
  }

  protected override _check(value: unknown): void {
    if (value === "" && !this.blank) this._fail("may not be a blank string");
  }
}

export class HTMLField extends StringField {
  static override get _defaults(): FieldOptions {
    return { required: true, blank: true };
  }
}

/** A string of a fixed shape, or null. */
function patternField(pattern: RegExp, description: string): typeof StringField {
  return class extends StringField {
    static override get _defaults(): FieldOptions {
      return { nullable: true, blank: false, initial: null };
    }

    protected override _check(value: unknown): void {
      if (value !== "" && !pattern.test(String(value))) this._fail(`must be ${description}`);
    }
  };
}

export const DocumentIdField = patternField(/^[a-z0-9]{16}$/i, "an id of 16 letters and digits");
export const FilePathField = patternField(/^data:|\.[a-z0-9]{3,4}(\?.*)?$/i, "a path with a file extension");
export const ColorField = patternField(/^#[0-9a-f]{6}$/i, "a hexadecimal colour");

export class ObjectField extends DataField {
  static override get _defaults(): FieldOptions {
    return { required: true };
  }

  override initialize(value: unknown, _model?: object): unknown {
    return deepClone(value);
  }

  protected override _empty(source?: Data): unknown {
    return this._cast({}, source);
  }

  protected override _cast(value: unknown, _source?: Data): unknown {
    return asData(plain(value));
  }
}

/** The stored form of a model, or the value itself. */
export function plain(value: unknown): unknown {
  return value instanceof Object && "toObject" in value && typeof value.toObject === "function"
    ? value.toObject()
    : value;
}

/** Drops the keys that it does not know. */
export class SchemaField extends ObjectField {
  constructor(
    readonly fields: Record<string, DataField>,
    options?: FieldOptions,
  ) {
    super(options);
    for (const [name, field] of Object.entries(fields)) {
      if (field.parent) throw new Error(`The field ${name} already belongs to another schema.`);
      Object.assign(field, { name, parent: this });
    }
  }

  override initialize(value: unknown, model?: object): unknown {
    if (!isData(value)) return value;
    const entries = Object.entries(this.fields).map(([name, field]) => [name, field.initialize(value[name], model)]);
    return Object.fromEntries(entries);
  }

  protected override _cast(value: unknown): Data {
    const source = asData(plain(value));
    const entries = Object.entries(this.fields).map(([name, field]) => [name, field.clean(source[name], source)]);
    return Object.fromEntries(entries.filter(([, cleaned]) => cleaned !== undefined));
  }

  protected override _check(value: unknown): void {
    const source = asData(value);
    for (const [name, field] of Object.entries(this.fields)) field.check(source[name], source);
  }
}

export class ArrayField extends DataField {
  static override get _defaults(): FieldOptions {
    return { required: true };
  }

  constructor(
    readonly element: DataField,
    options?: FieldOptions,
  ) {
    super(options);
    element.parent = this;
  }

  override initialize(value: unknown, model?: object): unknown {
    return Array.isArray(value) ? value.map((inner) => this.element.initialize(inner, model)) : value;
  }

  protected override _empty(): unknown[] {
    return [];
  }

  /** An object with numbered keys, as a form submits, becomes the whole array. */
  protected override _cast(value: unknown): unknown[] {
    const list = isData(value) ? Object.values(value) : value instanceof Set ? [...value] : [value].flat();
    return list.map((inner) => this.element.clean(inner));
  }

  protected override _check(value: unknown): void {
    for (const inner of [value].flat()) this.element.check(inner);
  }
}

export class SetField extends ArrayField {
  override initialize(value: unknown, model?: object): unknown {
    const list = super.initialize(value, model);
    return Array.isArray(list) ? new Set(list) : list;
  }
}
