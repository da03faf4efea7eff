// What the scripted agents say and do.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const CART = `// What a cart's items come to.
exports.total = (items) => {
  let sum = 0;
  for (const item of items) {
    sum += item.price;
  }
  return sum;
};
`;
const RECEIPT = "exports.line = (label, amount) => label + ': ' + amount;\n";

/** Long enough for a person to watch the gate's output come. */
const WATCHED_PAUSE_MS = 1_200;

const check = (pauseMs: number) => `(async () => {
  for (const file of require('fs').readdirSync('.').filter((name) => /^(cart|receipt)\\./.test(name))) {
    console.log('checking ' + file);
    await require('timers/promises').setTimeout(${pauseMs});
    require('./' + file);
  }
  console.log('all checks pass');
})();
`;

export const projectFiles = (isWatched: boolean) => ({
  'cart.cjs': CART,
  'receipt.cjs': RECEIPT,
  'sample.cjs': "require('fs').writeFileSync('sample.txt', require('./receipt.cjs').line('Total', 15) + '\\n');\n",
  'sample.txt': 'Total: 15\n',
  'check.cjs': check(isWatched ? WATCHED_PAUSE_MS : 0),
});

const CART_TEST = `const total = require('./cart.cjs').total([{ price: 5, quantity: 3 }]);
if (total !== 15) {
  console.log('3 items at 5 should come to 15, not ' + total);
  process.exit(1);
}
`;

export const GATES = { task_completed: 'node check.cjs' };
export const WORKERS = { alice: 'You write code.', bob: 'You write code.', carol: 'You write the docs.' };
export const REQUEST = 'Cart totals are wrong, and receipts show no currency. Get both fixed.';
export const REVIEW_COMMENT = 'cart.cjs, line 5: an item with no quantity should count once.';
export const CONCLUSION = 'Both are fixed and merged: totals count quantities, and receipts show dollars.';

export const TASKS = [
  { key: 'cart', title: 'Count quantities in the cart total', assignee: 'alice', reviewer: 'user' },
  { key: 'receipt', title: 'Show dollars on receipts', assignee: 'bob' },
  { title: 'Write the changelog', assignee: 'carol', depends_on: ['cart', 'receipt'] },
];

export interface Tools {
  say(text: string): Promise<void>;
  read(file: string): Promise<unknown>;
  write(file: string, content: string): Promise<unknown>;
  edit(file: string, before: string, after: string): Promise<unknown>;
  /** Asks first. Resolves with whether it was allowed. */
  runIfAllowed(command: string, run: () => string): Promise<boolean>;
  tell(text: string): Promise<unknown>;
  /** Resolves with whether the gate passed. */
  complete(summary: string): Promise<boolean>;
}

/** How each worker does its task. One that is interrupted begins again. */
export const WORK: Record<string, (tools: Tools) => Promise<unknown>> = {
  async alice(tools) {
    const summary = '`total()` multiplies each price by its quantity, and has a test.';
    await tools.read('cart.cjs');
    if (readFileSync('cart.cjs', 'utf8').includes('item.quantity')) {
      await tools.edit('cart.cjs', '* item.quantity;', '* (item.quantity ?? 1);');
      return tools.complete(`${summary} An item with no quantity counts once.`);
    }
    await tools.write('cart.test.cjs', CART_TEST);
    await tools.edit('cart.cjs', 'item.price;', 'item.price * item.count;');
    if (await tools.complete(summary)) return;
    await tools.say('The gate is right: the field is `quantity`, not `count`.');
    await tools.edit('cart.cjs', 'item.count', 'item.quantity');
    await tools.complete(summary);
  },
  async bob(tools) {
    await tools.read('receipt.cjs');
    await tools.edit('receipt.cjs', "': ' + amount", "': $' + amount.toFixed(2)");
    await tools.tell('@carol For the changelog: a receipt now reads `Total: $15.00`, not `Total: 15`.');
    await tools.say('The sample receipt is out of date, so I will make it again.');
    const remake = () => execFileSync(process.execPath, ['sample.cjs'], { encoding: 'utf8' });
    const isRemade = await tools.runIfAllowed('node sample.cjs', remake);
    await tools.complete(`Receipts show dollars and cents. The sample is ${isRemade ? 'new' : 'still the old one'}.`);
  },
  async carol(tools) {
    await tools.write('CHANGELOG.md', '- Cart totals count quantities.\n- Receipts show dollars and cents.\n');
    await tools.complete('`CHANGELOG.md` lists both fixes.');
  },
};
