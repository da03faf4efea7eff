// What `gh api --include` prints.
import * as z from 'zod';

export interface Response {
  status: number;
  /** By their names in lower case. */
  headers: Map<string, string>;
  body: string;
}

const complaint = z.object({
  message: z.string(),
  errors: z.array(z.union([z.string(), z.looseObject({ message: z.string().optional() })])).optional(),
});

/** Undefined if no answer came. */
export function parseResponse(printed: string): Response | undefined {
  const [head, status, lines = ''] = /^HTTP\/\S+ (\d{3}).*\r?\n((?:.+\r?\n)*)\r?\n/.exec(printed) ?? [];
  if (!head) return undefined;
  const headers = [...lines.matchAll(/^([^:]+): ?(.*)\r?\n/gm)].map(
    ([, name = '', value = '']) => [name.toLowerCase(), value] as const,
  );
  return { status: Number(status), headers: new Map(headers), body: printed.slice(head.length) };
}

export const nextPageOf = ({ headers }: Response) => /<([^>]+)>; rel="next"/.exec(headers.get('link') ?? '')?.[1];

/** GitHub's own words for a refusal. */
export function complaintOf({ status, headers, body }: Response): string {
  const said = headers.get('content-type')?.includes('json')
    ? complaint.safeParse(JSON.parse(body || '{}')).data
    : undefined;
  const details = said?.errors?.map((error) => (typeof error === 'string' ? error : error.message)) ?? [];
  return [`HTTP ${status}`, said?.message, ...details].filter(Boolean).join(': ').slice(0, 500);
}
