// Turns one source of settings, a file or an environment, into values and complaints.
import { withoutThousandsMarks } from '@teamd/shared/amounts';
import { messageOf } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import { oneLine } from '@teamd/shared/text';
import { type Document, isMap, isNode, isScalar, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { aboutSetting, keysOf } from './declare.ts';
import { faultInHosts } from './host-faults.ts';
import {
  gatesSchema,
  programSchema,
  SETTING_KEYS,
  type SettingKey,
  type Settings,
  sandboxSchema,
  settingsSchema,
} from './schema.ts';
import { probablyMeant, suggestion } from './spelling.ts';
import { parseYamlFile, repeatedKey, scalarText, tooDeepLine, YAML_OPTIONS } from './yaml-file.ts';

const MAX_WARNINGS = 20;
/** Comparing each unknown key with every setting takes time. */
const MAX_KEYS = 500;
const SHOWN_KEY_CHARS = 60;
const VARIABLE_PREFIX = 'TEAMD_';

const INNER_KEYS: Partial<Record<SettingKey, string[]>> = {
  gates: keysOf(gatesSchema),
  sandbox: keysOf(sandboxSchema),
  adapters: keysOf(programSchema),
};

export interface Layer {
  values: Partial<Settings>;
  warnings: string[];
  /** The first fault, with its place and fix. */
  error?: string;
}

export const brokenLayer = (error: string): Layer => ({ values: {}, warnings: [], error });

const isSettingKey = (key: string): key is SettingKey => Object.hasOwn(settingsSchema.shape, key);
const about = (key: SettingKey) => aboutSetting(settingsSchema.shape[key]);
const quoted = (key: string) => JSON.stringify(oneLine(key, SHOWN_KEY_CHARS));

function valueIn(text: string): unknown {
  if (tooDeepLine(text)) return null;
  try {
    const document = parseDocument(withoutThousandsMarks(text), YAML_OPTIONS);
    return document.errors.length > 0 ? null : document.toJS();
  } catch {
    return null;
  }
}

/** Text also stands for what it spells, so that "4" in quotes or in a variable is a number. */
function check(key: SettingKey, value: unknown) {
  const schema = settingsSchema.shape[key];
  const result = schema.safeParse(value);
  return result.error && typeof value === 'string' ? schema.safeParse(valueIn(value)) : result;
}

/** Drops the entries whose value is empty or commented out, such as a gate that is switched off. */
function dropEmptyEntries(node: unknown): void {
  const isEmpty = (value: unknown) => isScalar(value) && (value.value === null || value.value === '');
  if (isNode(node)) visit(node, { Pair: (_, { value }) => (isEmpty(value) ? visit.REMOVE : undefined) });
}

function unknownKey(key: string): { text: string; isGuard?: boolean } {
  const start = `${quoted(key)} is not a setting`;
  const gate = probablyMeant(key, keysOf(gatesSchema));
  if (gate) return { text: `${start}. Indent it as ${gate} under a line "gates:".`, isGuard: true };
  const meant = probablyMeant(key, SETTING_KEYS);
  const isGuard = meant && about(meant).isGuard;
  return { text: `${start}${isGuard ? '' : ', and is ignored'}. ${suggestion(key, SETTING_KEYS)}`, isGuard };
}

/** What is wrong with a value, and the node inside it that is at fault. */
function faultInValue(document: Document, key: SettingKey, issues: z.core.$ZodIssue[]) {
  const nodeAt = (...paths: PropertyKey[][]) => paths.map((path) => document.getIn([key, ...path], true)).find(isNode);
  const ofHost = key === 'hosts' && faultInHosts(issues);
  // A key that is missing has no place of its own.
  if (ofHost) return { text: ofHost.text, node: nodeAt(ofHost.path, ofHost.path.slice(0, -1)) };
  const stray = issues.find((issue) => issue.code === 'unrecognized_keys');
  const [inner] = stray?.keys ?? [];
  if (stray && inner !== undefined) {
    const text = `${quoted(inner)} is no key of ${key}. ${suggestion(inner, INNER_KEYS[key] ?? [])}`;
    return { text, node: nodeAt([...stray.path, inner]) };
  }
  return { text: `${key} must be ${about(key).rule}. Correct or remove it.`, node: nodeAt(issues[0]?.path ?? []) };
}

/** `userFile` is where the settings that a project may not make belong. */
export function fileLayer(path: string, text: string, userFile: string): Layer {
  const { document, placeOf, syntaxError } = parseYamlFile(path, text);
  if (syntaxError) return brokenLayer(syntaxError);
  const brokenAt = (node: unknown, fault: string) => brokenLayer(`${placeOf(node)}: ${fault}`);
  const { contents } = document;
  const layer: Layer = { values: {}, warnings: [] };
  if (scalarText(contents) === 'null') return layer;
  if (!isMap(contents)) return brokenAt(contents, 'expected settings. Write one "key: value" on each line.');
  if (contents.items.length > MAX_KEYS)
    return brokenAt(contents, `it has over ${MAX_KEYS} keys. Remove the unknown ones.`);
  const repeated = repeatedKey(document);
  if (repeated) {
    return brokenAt(repeated, `${oneLine(scalarText(repeated), SHOWN_KEY_CHARS)} is set twice. Remove one of the two.`);
  }

  for (const pair of contents.items) {
    const key = scalarText(pair.key);
    const warn = (warning: string) =>
      layer.warnings.length < MAX_WARNINGS && layer.warnings.push(`${placeOf(pair.key)}: ${warning}`);
    if (!isSettingKey(key)) {
      const unknown = unknownKey(key);
      if (unknown.isGuard) return brokenAt(pair.key, unknown.text);
      warn(unknown.text);
      continue;
    }
    let value: unknown;
    try {
      dropEmptyEntries(pair.value);
      value = pair.value?.toJS(document) ?? null;
    } catch (error) {
      return brokenAt(pair.key, `not valid YAML (${messageOf(error)}). Correct that line.`);
    }
    // What is left when a value is commented out.
    if (value === null) continue;
    const { data, error } = check(key, value);
    const mayNarrowRights = key === 'allow_full_access' && data !== true;
    if (about(key).only === 'user' && path !== userFile && !mayNarrowRights) {
      warn(`a project cannot set ${key}, so it is ignored. Move it to ${userFile}.`);
    } else if (error) {
      const fault = faultInValue(document, key, error.issues);
      return brokenAt(fault.node ?? pair.key, fault.text);
    } else Object.assign(layer.values, { [key]: data });
  }
  return layer;
}

/** A variable holds what would follow the key in a file. A faulty one does not spoil the others. */
export function environmentLayer(env: Environment, userFile: string): Layer {
  const layer: Layer = { values: {}, warnings: [] };
  for (const [variable, written] of Object.entries(env)) {
    const text = written?.trim();
    // teamd has other variables too, so only one that is close to a setting counts as a misspelling.
    const key =
      variable.startsWith(VARIABLE_PREFIX) && probablyMeant(variable.slice(VARIABLE_PREFIX.length), SETTING_KEYS);
    if (!key || !text) continue;
    const [start, right] = [`The environment variable ${variable}`, VARIABLE_PREFIX + key.toUpperCase()];
    const value = check(key, text).data;
    if (about(key).only) layer.warnings.push(`${start} is ignored. Set ${key} in ${userFile}.`);
    else if (variable !== right) layer.warnings.push(`${start} is ignored. Did you mean ${right}?`);
    else if (value === undefined) layer.error ??= `${start} must be ${about(key).rule}. Correct or unset it.`;
    else Object.assign(layer.values, { [key]: value });
  }
  return layer;
}
