import fc from 'fast-check';

// A property test must fail the same way twice. Set SEED to try other inputs.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
