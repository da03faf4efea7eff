// Numbers as people type them.

const AMOUNT = /^(\d*\.?\d+(?:e\d+)?) ?([km]?)$/i;
const FACTORS: Record<string, number> = { k: 1e3, m: 1e6 };
/** Much of the world writes a thousand in this way. */
const AMBIGUOUS = /^[1-9]\d{0,2}\.\d{3}$/;

/** "1,000,000" and "1_000_000" become "1000000". Any other text, such as "2,50", stays as it is. */
export const withoutThousandsMarks = (text: string) =>
  /^[1-9]\d{0,2}([,_ ]\d{3})+(\.\d+)?$/.test(text) ? text.replace(/[,_ ]/g, '') : text;

/** Each ends the sentence "It must be ...". */
export const AMOUNT_RULES = {
  tokens: 'a whole number above 0, such as 500000, 500k or 2M',
  usd: 'a number of dollars above 0, such as 5, 2.50 or $5',
};

/** A budget's amount. Returns nothing if the text does not follow the rule of that unit. */
export function readAmount(written: string, unit: keyof typeof AMOUNT_RULES): number | undefined {
  const bare = written.trim().replace(unit === 'usd' ? /^\$ ?| ?(\$|usd)$/i : / ?tokens$/i, '');
  const [, digits, suffix = ''] = (!AMBIGUOUS.test(bare) && AMOUNT.exec(withoutThousandsMarks(bare))) || [];
  // 1.1 * 1000 is not quite 1100.
  const amount = Number((Number(digits) * (FACTORS[suffix.toLowerCase()] ?? 1)).toPrecision(15));
  const isInRange = unit === 'usd' ? Number.isFinite(amount) : Number.isSafeInteger(amount);
  return amount > 0 && isInRange ? amount : undefined;
}
