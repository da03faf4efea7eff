// A field that is absent, or has another shape in a later version of a CLI, must not cost the whole message.
import * as z from 'zod';

export const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

export const count = z.number().catch(0);
