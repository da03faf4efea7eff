// A result is `{title, figures, targets}`.
const round = (value) => Number(value.toPrecision(3));

/** By nearest rank, so the p99 of fewer than 100 samples is the largest. */
const percentile = (samples, share) => samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];

export const median = (samples) => percentile(samples, 0.5);
export const p99 = (samples) => percentile(samples, 0.99);

export const spread = (label, samples, unit = 'ms') => ({
  label,
  unit,
  median: round(median(samples)),
  p99: round(p99(samples)),
  samples: samples.length,
});

export const single = (label, value, unit) => ({ label, unit, value: Number.isInteger(value) ? value : round(value) });

export const atMost = (label, value, limit) => ({ ...single(label, value), atMost: limit, isMet: value <= limit });
export const atLeast = (label, value, limit) => ({ ...single(label, value), atLeast: limit, isMet: value >= limit });

/** Two copies of one build differ by about this much, so less than that is no difference. */
const NOISE = 1.05;

/** Adds the samples of the other build to a result, if one was measured, and the target to be no worse. */
export function besideOther(result, own, other, label = 'the other build') {
  if (!other) return result;
  return {
    ...result,
    figures: [...result.figures, spread(label, other)],
    targets: [...result.targets, atMost(`against ${label}`, median(own) / median(other), NOISE)],
  };
}

function describeFigure({ label, unit, value, median, p99, samples }) {
  const numbers =
    value === undefined ? `median ${median} ${unit}, p99 ${p99} ${unit}, n=${samples}` : `${value} ${unit}`;
  return `  ${label.padEnd(60)} ${numbers}`;
}

function describeTarget({ label, value, atMost, atLeast, isMet }) {
  const target = atMost === undefined ? `at least ${round(atLeast)}` : `at most ${atMost}`;
  return `  ${label.padEnd(60)} ${value} (${target}: ${isMet ? 'met' : 'MISSED'})`;
}

export const describe = ({ title, figures, targets }) =>
  [title, ...figures.map(describeFigure), ...targets.map(describeTarget)].join('\n');
