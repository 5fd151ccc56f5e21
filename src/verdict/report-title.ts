import type { ReportHeader } from '../model/item.ts';

export function reportTitle({ title }: Pick<ReportHeader, 'title'>): string {
  return title || 'Reconcile report';
}
