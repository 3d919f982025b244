import type { Budget } from './budget.ts';

/** What is left of a budget, with the same deadline. */
export function after(budget: Budget, spent: number): Budget {
  return Object.assign(budget.share(1), { nodes: budget.nodes - spent });
}
