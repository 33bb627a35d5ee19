import { html, Markup } from "../core/html";
import { i18n } from "../core/i18n";
import { type Data, getProperty, isData } from "../core/objects";
import { BooleanField, choicesOf, ColorField, DataField, HTMLField, NumberField, StringField } from "../data/fields";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function valueOf(control: Control): unknown {
  const { type, value, dataset } = control;
  if (control instanceof HTMLSelectElement && control.multiple) return [...control.selectedOptions].map((o) => o.value);
  if (control instanceof HTMLInputElement && type === "checkbox") {
    return control.hasAttribute("value") ? (control.checked ? value : null) : control.checked;
  }
  if (dataset.dtype === "Boolean") return value === "true";
  if (dataset.dtype === "JSON") return JSON.parse(value);
  const numeric = dataset.dtype === "Number" || (!dataset.dtype && ["number", "range"].includes(type));
  return numeric ? (value === "" ? null : Number(value)) : value.trim();
}

/** A form's values, typed, under flat dotted names. Controls that share a name give an array. */
export class FormDataExtended extends FormData {
  readonly object: Data = {};

  constructor(form: HTMLFormElement) {
    super(form);
    const controls = [...form.querySelectorAll<Control>(":is(input, select, textarea)[name]:not(:disabled)")];
    for (const name of new Set(controls.map((control) => control.name))) {
      const named = controls.filter((control) => control.name === name);
      const values = named.filter((control) => control.type !== "radio" || control.matches(":checked")).map(valueOf);
      if (name) this.object[name] = values.length > 1 ? values : (values[0] ?? null);
    }
  }
}

export function selectOptions(choices: unknown, config: Data): Markup {
  const { selected, blank, localize, sort, valueAttr, labelAttr = "label" } = config;
  const chosen = (selected instanceof Set ? [...selected] : [selected ?? []].flat()).map(String);
  const options = Object.entries(choices ?? {}).map(([key, choice]) => {
    const own = Array.isArray(choices) && isData(choice) ? choice.value : undefined;
    const value = valueAttr ? getProperty(choice, String(valueAttr)) : (own ?? key);
    const label = String(typeof choice === "object" ? getProperty(choice, String(labelAttr)) : choice);
    return { value: String(value), label: localize ? i18n.localize(label) : label };
  });
  if (sort) options.sort((a, b) => a.label.localeCompare(b.label));
  if (typeof blank === "string") options.unshift({ value: "", label: localize ? i18n.localize(blank) : blank });
  return html`${options.map(({ value, label }) => html`<option value="${value}" ${chosen.includes(value) && "selected"}>${label}</option>`)}`;
}

function controlFor(field: DataField, config: Data): Markup {
  const { value = field.getInitialValue(), choices = config.options ?? choicesOf(field) } = config;
  if (field instanceof BooleanField) return html`<input type="checkbox" ${Boolean(value) && "checked"} />`;
  if (choices) {
    const listed = Array.isArray(choices) ? choices.map((c) => (isData(c) ? c : { value: c, label: c })) : choices;
    const mayBeEmpty = !field.required || (field instanceof StringField ? field.blank : field.nullable);
    const options = selectOptions(listed, { blank: mayBeEmpty ? "" : undefined, ...config, selected: value });
    return html`<select data-dtype="${field instanceof NumberField ? "Number" : "String"}">
      ${options}
    </select>`;
  }
  if (field instanceof NumberField) {
    const { min = field.min, max = field.max, step = field.step ?? (field.integer ? 1 : "any") } = config;
    return html`<input type="number" value="${value}" min="${min}" max="${max}" step="${step}" />`;
  }
  if (field instanceof HTMLField || config.elementType === "textarea") return html`<textarea>${value}</textarea>`;
  if (!(field instanceof StringField)) throw new Error(`The field ${field.fieldPath} has no form input.`);
  return html`<input type="${field instanceof ColorField ? "color" : "text"}" value="${value}" />`;
}

export function formInput(field: unknown, config: Data): Markup {
  if (!(field instanceof DataField)) throw new Error("Non-existent data field provided to a form helper.");
  const control = controlFor(field, config).toElement();
  const { name = field.fieldPath, id, placeholder, disabled, readonly, dataset, aria } = config;
  const prefixed = (prefix: string, values: unknown): [string, unknown][] =>
    Object.entries(values ?? {}).map(([key, value]) => [`${prefix}-${key.replace(/[A-Z]/g, "-$&")}`, value]);
  const attributes = Object.entries({ name, id, placeholder, disabled, readonly, class: config.classes });
  for (const [key, value] of [...attributes, ...prefixed("data", dataset), ...prefixed("aria", aria)]) {
    if (value) control.setAttribute(key, String(value));
  }
  return new Markup(control.outerHTML);
}

/** As in Foundry, the label is tied to its control only when `rootId` or `id` is given. */
export function formGroup(field: unknown, { classes, stacked, units, ...config }: Data): Markup {
  if (!(field instanceof DataField)) throw new Error("Non-existent data field provided to a form helper.");
  const word = (text: unknown): string => (config.localize ? i18n.localize(String(text)) : String(text));
  const { label = field.label || field.fieldPath, hint = field.hint } = config;
  const id = config.id ?? (config.rootId ? `${config.rootId}-${config.name ?? field.fieldPath}` : undefined);
  return html`<div class="form-group ${classes} ${Boolean(stacked) && "stacked"}">
    <label ${Boolean(id) && html`for="${id}"`}
      >${word(label)} ${Boolean(units) && html`<span class="units">(${word(units)})</span>`}</label
    >
    <div class="form-fields">${formInput(field, { ...config, id })}</div>
    ${Boolean(hint) && html`<p class="hint">${word(hint)}</p>`}
  </div>`;
}
