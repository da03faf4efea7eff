// Turns one source of settings, a file or an environment, into values and complaints.
import { messageOf } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import { type Document, isMap, isNode, parseDocument } from 'yaml';
import { faultInHosts } from './host-faults.ts';
import { SETTING_KEYS, type SettingKey, type Settings, settingsSchema, USER_ONLY_KEYS } from './schema.ts';
import { parseYamlFile, scalarText, tooDeepLine, YAML_OPTIONS } from './yaml-file.ts';

const MAX_WARNINGS = 20;
const SHOWN_KEY_CHARS = 60;

export interface Layer {
  values: Partial<Settings>;
  warnings: string[];
  /** The first fault, with its place and fix. */
  error?: string;
}

export const brokenLayer = (error: string): Layer => ({ values: {}, warnings: [], error });

const isSettingKey = (key: string): key is SettingKey => Object.hasOwn(settingsSchema.shape, key);
const rule = (key: SettingKey) => `must be ${settingsSchema.shape[key].description}`;
const isEmpty = (document: Document) => scalarText(document.contents) === 'null';

function valueIn(text: string): unknown {
  if (tooDeepLine(text)) return undefined;
  try {
    const document = parseDocument(text, YAML_OPTIONS);
    return document.errors.length > 0 ? undefined : document.toJS();
  } catch {
    return undefined;
  }
}

/** Text also stands for what it spells, so that "4" in quotes or in a variable is a number. */
function check(key: SettingKey, value: unknown) {
  const schema = settingsSchema.shape[key];
  const result = schema.safeParse(value);
  return result.error && typeof value === 'string' ? schema.safeParse(valueIn(value)) : result;
}

/** `userFile` is where the settings that a project may not make belong. */
export function fileLayer(path: string, text: string, userFile: string): Layer {
  const { document, placeOf, syntaxError } = parseYamlFile(path, text);
  if (syntaxError) return brokenLayer(syntaxError);
  const layer: Layer = { values: {}, warnings: [] };
  if (isEmpty(document)) return layer;
  if (!isMap(document.contents)) {
    return brokenLayer(`${placeOf(document.contents)}: expected settings. Write one "key: value" on each line.`);
  }

  const warn = (warning: string) => layer.warnings.length < MAX_WARNINGS && layer.warnings.push(warning);
  const seen = new Set<string>();
  for (const pair of document.contents.items) {
    const key = scalarText(pair.key);
    const place = placeOf(pair.key);
    if (!isSettingKey(key)) {
      const shown = JSON.stringify(key.slice(0, SHOWN_KEY_CHARS));
      warn(`${place}: ${shown} is not a setting, and is ignored. The settings are ${SETTING_KEYS.join(', ')}.`);
      continue;
    }
    if (seen.has(key)) return brokenLayer(`${place}: ${key} is set twice. Remove one of the two.`);
    seen.add(key);
    const narrowsRights = key === 'allow_full_access' && scalarText(pair.value) === 'false';
    if (USER_ONLY_KEYS.includes(key) && path !== userFile && !narrowsRights) {
      warn(`${place}: a project cannot set ${key}, so it is ignored. Move it to ${userFile}.`);
      continue;
    }
    let value: unknown;
    try {
      value = pair.value?.toJS(document) ?? null;
    } catch (error) {
      return brokenLayer(`${place}: not valid YAML (${messageOf(error)}). Correct that line.`);
    }
    // What is left when a value is commented out.
    if (value === null) continue;
    const { data, error } = check(key, value);
    if (error) {
      const fault = key === 'hosts' ? faultInHosts(error.issues) : undefined;
      const steps = (fault ?? error.issues[0])?.path ?? [];
      // A key that is missing has no place of its own.
      const inner = [steps, ...(fault ? [steps.slice(0, -1)] : [])]
        .map((at) => document.getIn([key, ...at], true))
        .find(isNode);
      const text = fault?.text ?? `${key} ${rule(key)}. Correct or remove it.`;
      return brokenLayer(`${inner ? placeOf(inner) : place}: ${text}`);
    }
    Object.assign(layer.values, { [key]: data });
  }
  return layer;
}

/** A variable holds what would follow the key in a file. A faulty one does not spoil the others. */
export function environmentLayer(env: Environment, userFile: string): Layer {
  const layer: Layer = { values: {}, warnings: [] };
  for (const key of SETTING_KEYS) {
    const variable = `TEAMD_${key.toUpperCase()}`;
    const text = env[variable]?.trim();
    if (!text) continue;
    if (USER_ONLY_KEYS.includes(key) || key === 'gates' || key === 'sandbox') {
      layer.warnings.push(`The environment variable ${variable} is ignored. Set ${key} in ${userFile}.`);
      continue;
    }
    const value = check(key, text).data;
    if (value === undefined) layer.error ??= `The environment variable ${variable} ${rule(key)}. Correct or unset it.`;
    else Object.assign(layer.values, { [key]: value });
  }
  return layer;
}
