import * as v from 'valibot';
import { AnswerGrade } from './evidence.ts';
import { orNull, RowNumber } from './validate.ts';

export const Target = v.picklist(['query', 'semantic_model', 'question', 'examples']);
export type Target = v.InferOutput<typeof Target>;

export const Choice = v.picklist(['keep', 'change', 'leave', ...AnswerGrade.options]);
export type Choice = v.InferOutput<typeof Choice>;

export const Decision = v.object({
  row: RowNumber,
  decision: Choice,
  target: v.nullish(Target),
  words: v.nullish(v.string()),
  sql: v.nullish(v.string()),
});
export type Decision = v.InferOutput<typeof Decision>;

export const DECISIONS_VERSION = 1;

export const DecisionsFile = v.object({
  version: v.literal(DECISIONS_VERSION),
  run: orNull(v.string()),
  decisions: v.array(Decision),
});
export type DecisionsFile = v.InferOutput<typeof DecisionsFile>;
