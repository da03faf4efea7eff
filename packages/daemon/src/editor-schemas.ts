// The build writes each export to dist/schemas/NAME.json.
import { configJsonSchema } from './config/json-schema.ts';
import { templateJsonSchema } from './roles/templates/schema.ts';

export const config = configJsonSchema();
export const template = templateJsonSchema();
