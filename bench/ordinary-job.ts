// How often an ordinary job needs the person, and the lead.
import { playOrdinaryJob } from '../test/real/support/ordinary-job.ts';
import { atMost, single } from './support/results.ts';

export async function ordinaryJob(stage) {
  const { approvals, wakes } = await playOrdinaryJob(await stage.realWorld());
  const total = Object.values(approvals).reduce((sum, one) => sum + one);
  return [
    {
      title: 'An ordinary job for a worker of each vendor, under default settings',
      figures: [
        ...Object.entries(approvals).map(([vendor, asked]) => single(vendor, asked, 'approvals')),
        single('the lead', wakes.length, 'wakes'),
      ],
      targets: [atMost('approvals', total, 0), atMost('wakes', wakes.length, 1)],
    },
  ];
}
