import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DecisionLog } from './decision-log.ts';

/** Like `localStorage`, its own keys are the stored keys. */
function storageWith(room = { keys: Infinity }) {
  const methods = {
    getItem: (key) => stored[key] ?? null,
    removeItem: (key) => delete stored[key],
    setItem(key, value) {
      if (!(key in stored) && Object.keys(stored).length >= room.keys) throw new Error('full');
      stored[key] = value;
    },
  };
  const stored = Object.create(methods);
  return () => stored;
}

const open = (storage) => new DecisionLog('report', [], storage);

test('tabs that never hear of each other lose none of their rows', () => {
  const action = fc.record({ tab: fc.nat(1), row: fc.nat(5), words: fc.string(), bulk: fc.boolean() });
  fc.assert(
    fc.property(fc.array(action), (actions) => {
      const storage = storageWith();
      const tabs = [open(storage), open(storage)];
      for (const { tab, row, words, bulk } of actions) {
        const ruling = { decision: 'change', words } as const;
        if (bulk) tabs[tab].decideMany([{ ruling, rows: [row * 2 + tab] }]);
        else tabs[tab].decide(row * 2 + tab, ruling);
      }
      expect(open(storage).rulings).toEqual(new Map([...tabs[0].rulings, ...tabs[1].rulings]));
    }),
  );
});

test('undo restores what was there, but not over what another tab wrote since', () => {
  const storage = storageWith();
  const [first, second] = [open(storage), open(storage)];
  const kept = first.decide(1, { decision: 'keep' });
  expect(first.takeBack(first.decide(1, null))).toBe(true);
  second.reload();
  expect(second.rulings.get(1)).toEqual({ decision: 'keep' });
  second.decide(1, { decision: 'leave' });
  expect(first.takeBack(kept)).toBe(false);
  expect(open(storage).rulings.get(1)).toEqual({ decision: 'leave' });
});

test('what found no room stays in the tab, and is saved once there is room', () => {
  const room = { keys: 0 };
  const storage = storageWith(room);
  const log = open(storage);
  log.decide(1, { decision: 'keep' });
  log.reload();
  expect([log.rulings.size, log.hasUnsaved.value]).toEqual([1, true]);
  room.keys = 9;
  log.decide(2, { decision: 'leave' });
  expect([open(storage).rulings.size, log.hasUnsaved.value]).toEqual([2, false]);
});

test('when the browser clears its storage, an open tab saves its decisions again', () => {
  const storage = storageWith();
  const log = open(storage);
  log.decide(1, { decision: 'keep' });
  for (const key of Object.keys(storage())) storage().removeItem(key);
  log.saveAgain();
  expect(open(storage).rulings.size).toBe(1);
});

test('a damaged entry is passed over', () => {
  const storage = storageWith();
  open(storage).decide(1, { decision: 'keep' });
  storage().setItem('reconcile:report:2', '{"at": ');
  expect([...open(storage).rulings.keys()]).toEqual([1]);
});
