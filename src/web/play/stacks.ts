import { Stacks } from '../../match/stacks.ts';

export const stacks = new Stacks();
