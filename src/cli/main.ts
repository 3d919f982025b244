#!/usr/bin/env node
import { Command } from 'commander';

await new Command('arena').description('A bot arena for Triangle Duel and Trigony').parseAsync();
