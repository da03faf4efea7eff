// The settings that an agent offers for a session.

import * as z from 'zod';
import { maybe } from '../lenient.ts';

export interface Choice {
  /** The id of the config option. The older list of models has none. */
  id?: string;
  current: string;
  values: string[];
}

const value = z.object({ value: z.string() });
const option = z.object({
  id: z.string(),
  category: z.string().nullish(),
  currentValue: z.string(),
  options: z.array(z.union([value, z.object({ options: z.array(value) })])),
});
const models = z.object({ currentModelId: z.string(), availableModels: z.array(z.object({ modelId: z.string() })) });
const offer = z
  .object({
    configOptions: z.array(maybe(option)).catch([]),
    models: maybe(models),
  })
  .catch({ configOptions: [] });

/** `answer` is that to opening a session or to setting an option. */
export function choiceIn(answer: unknown, category: 'model' | 'thought_level'): Choice | undefined {
  const { configOptions, models } = offer.parse(answer);
  const found = configOptions.find((one) => (one?.category ?? one?.id) === category);
  if (found) {
    const values = found.options.flatMap((entry) => ('options' in entry ? entry.options : entry));
    return { id: found.id, current: found.currentValue, values: values.map((entry) => entry.value) };
  }
  if (category !== 'model' || !models) return undefined;
  return { current: models.currentModelId, values: models.availableModels.map((model) => model.modelId) };
}
