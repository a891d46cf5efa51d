// The shape of `plan_change`'s answer.
import * as z from 'zod/mini';
import { CoverageShape, SiteShape, SymbolShape } from '../kit/shapes.ts';
import { ChangeShape, RecordShape } from '../kit/surroundings.ts';

export const PlanShape = z.object({
  target: z.nullable(SymbolShape),
  blast_radius: z.object({
    callers: z.array(SiteShape),
    implementers: z.array(SymbolShape),
    overrides: z.array(SymbolShape),
    importers: z.array(z.string()),
    cross_package: z.array(z.extend(SymbolShape, { package: z.string() })),
    test_files: z.array(z.string()),
    unproven: z.array(SiteShape),
  }),
  changes: z.array(ChangeShape),
  related_adrs: z.array(RecordShape),
  totals: z.object({
    callers: z.number(),
    direct_callers: z.number(),
    files: z.number(),
    cross_package: z.number(),
    test_files: z.number(),
  }),
  coverage: CoverageShape,
});

export type PlanResult = z.infer<typeof PlanShape>;
